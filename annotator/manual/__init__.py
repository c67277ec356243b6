"""The manual, served as pages of the site, and the links that lead into it."""
