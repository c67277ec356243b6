"""Students join, are handed texts and cast ballots."""
