"""Who takes part: questions, paid participants and their checks, and comparing groups."""
