"""Grades, and what each is worth."""

# In the order of a distribution's bars.
POINTS = {
    "A+": 4.0, "A": 4.0, "A-": 3.67,
    "B+": 3.33, "B": 3.0, "B-": 2.67,
    "C+": 2.33, "C": 2.0, "C-": 1.67,
    "D+": 1.33, "D": 1.0, "D-": 0.67,
    "F": 0.0,
}  # fmt: skip
# These carry no points, so no average counts them.
PASSES = ("P", "S", "CR")
NO_CREDIT = ("NP", "U", "NC", "W", "I", "AU")
GRADES = (*POINTS, *PASSES, *NO_CREDIT)
# A course with one of these does not count as taken.
NOT_EARNED = ("F", *NO_CREDIT)
