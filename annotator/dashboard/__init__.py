"""What researchers see: votes, their distribution and the stored rankings."""
