"""The grade that a student may expect in a course. Ask `ranges.expected`."""
