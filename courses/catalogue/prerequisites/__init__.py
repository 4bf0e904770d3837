"""Reads a catalogue's prose into rules, and tells whether a student meets them."""

from courses.catalogue.prerequisites.entries import Entry, read_entry
from courses.catalogue.prerequisites.evaluation import Outcome, State, evaluate
from courses.catalogue.prerequisites.notation import parse, to_text
from courses.catalogue.prerequisites.rules import Rule, codes_in

__all__ = [
    "Entry",
    "Outcome",
    "Rule",
    "State",
    "codes_in",
    "evaluate",
    "parse",
    "read_entry",
    "to_text",
]
