"""Degree programs, and the student's half-finished plan and shopping list."""

from importlib.resources import files

import numpy as np
from django.utils import timezone

from commons.accounts.models import User
from commons.site.actions import set_time_zone
from courses.catalogue.models import CATALOGUE, Section, Term
from courses.planning.plans.actions import placing, plans
from courses.planning.programs.actions import declaring
from courses.planning.programs.models import Program
from courses.planning.schedule.actions import shopping
from recommender.importing.actions import import_file
from socialsite.demo.files import import_rows
from socialsite.demo.record import Record
from socialsite.demo.topics import read_data
from socialsite.demo.university.calendar import Semester, semester_on

# Fewer than any section's seats.
ENROLLED = 19


def add_plans(record: Record, random: np.random.Generator) -> None:
    set_time_zone(User.objects.get(username="staff"), "America/Chicago")
    start_planning(User.objects.get(username="student"), semester_on(timezone.localdate()))


def start_planning(student: User, now: Semester) -> None:
    script = read_data("university/cast.toml")["planning"]
    import_file(CATALOGUE, "programs", files(__package__).joinpath("programs.yaml").read_bytes())
    for key in script["programs"]:
        declaring.declare(student, Program.objects.official().get(key=key).pk)
    # The record ends before this term, so the plan starts with it however far on it is.
    last = now.plus(7 - now.terms_done_in(2))
    plan = plans.set_up(student, plans.main_of(student).pk, first=str(now), last=str(last))
    for ahead, codes in enumerate(script["plan"]):
        for code in codes:
            placing.add(student, plan.pk, code, str(now.plus(ahead)))
    _shop(student, Term.objects.get(name=str(now)), script["week"])


def _shop(student: User, term: Term, week: list[list[str]]) -> None:
    times, chosen = [], []
    for code, label, *when, choice in week:
        section = Section.objects.get(term=term, listing__code=code, label=label)
        times.append((code, term.name, section.key, "open", ENROLLED, *when))
        chosen += [section] if choice else []
    columns = ("code", "term", "section_id", "status", "enrolled", "days", "start_time", "end_time")
    import_rows(CATALOGUE, "sections", columns, times)
    for section in chosen:
        shopping.shop(student, section.listing.course, term.name)
    shopping.use(student, term, [section.pk for section in chosen])
