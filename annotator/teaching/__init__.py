"""A teacher sets a study up, shows its code and looks after its students and ballots."""
