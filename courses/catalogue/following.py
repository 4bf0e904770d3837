"""How rows in higher apps follow a listing that now belongs to another course.

When a number is split, rows that have a `listing` and a `term` go to the listing of their term.
"""

from collections.abc import Callable, Sequence

# Each is given the ids of the listings that moved, or that gained or lost rows, and the ids of
# the courses that they had or now have. It runs inside the write, before emptied courses go.
FOLLOWERS: list[Callable[[Sequence[int], Sequence[int]], None]] = []
