"""What the class sees in the room."""
