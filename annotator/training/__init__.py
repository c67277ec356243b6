"""Workers find stale genres and rebuild their rankings."""
