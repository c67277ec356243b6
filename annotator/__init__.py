"""The sumvote site: a Django project with a single app."""
