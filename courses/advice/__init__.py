"""What to take next, and how it may go."""
