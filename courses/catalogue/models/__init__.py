"""A Course is one identity. The registrar's rows hang on its Listings: its codes."""

from courses.catalogue.models.calendar import Term, TermPart
from courses.catalogue.models.course import CATALOGUE, Attribute, Course, Listing, Mention
from courses.catalogue.models.editions import Decision, Edition, Equivalence
from courses.catalogue.models.offerings import Evaluation, GradeRow, Instructor, Meeting, Section

__all__ = [
    "CATALOGUE",
    "Attribute",
    "Course",
    "Decision",
    "Edition",
    "Equivalence",
    "Evaluation",
    "GradeRow",
    "Instructor",
    "Listing",
    "Meeting",
    "Mention",
    "Section",
    "Term",
    "TermPart",
]
