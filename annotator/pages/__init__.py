"""What the staff's pages share: live updates, downloads, shaded prose and a task's progress."""
