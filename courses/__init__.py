"""Courses: the catalogue, students’ records and reviews, and teachers’ tools."""
