"""A study's texts: listing, editing, importing and exporting them."""
