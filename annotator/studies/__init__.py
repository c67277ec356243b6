"""Creating a study, its settings, sharing it and deleting it."""
