"""The teacher's own answer for a text, which is never a vote."""
