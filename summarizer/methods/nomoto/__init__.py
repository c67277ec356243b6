"""Nomoto's methods (2005), our `bagged` control, and the features and trees that they share."""
