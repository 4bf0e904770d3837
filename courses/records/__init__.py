"""What each student has taken. Only they see it."""
