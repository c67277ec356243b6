"""Running the site on one machine: its data folder, address and processes."""
