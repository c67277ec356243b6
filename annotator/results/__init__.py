"""What the votes show: the overview, the DOV, a text's page and the report."""
