"""Studies and their texts, as the other parts of the site need them."""
