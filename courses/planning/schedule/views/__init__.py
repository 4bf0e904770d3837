"""The pages of a schedule."""
