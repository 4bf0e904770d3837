"""Degree programs, and how far a student is with them."""
