"""Schedules, degree programs and four-year plans."""
