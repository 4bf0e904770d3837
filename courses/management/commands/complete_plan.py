from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Sequence
from dataclasses import replace
from math import inf
from typing import Any

from django.utils import timezone

from commons.accounts.models import User
from courses.catalogue import terms
from courses.catalogue.models import Course
from courses.planning.checking import Draft, Kind, calendar, check
from courses.planning.completion import Impossible, complete, liking_of
from courses.planning.plans.models import Plan
from courses.planning.plans.sheets import Sheet, last_taken, with_ticks
from courses.planning.programs import declared
from courses.planning.programs.models import Program
from courses.records.overview import overview
from recommender.errors import Refused, Unknown
from recommender.management.base import BaseCommand, positive
from recommender.models import SITE_REALM
from recommender.people.identity import ids_of

USUAL_TERMS = 8
MAX_TERMS = 40


class Command(BaseCommand):
    help = "Plan the terms that lead to programs or courses. Nothing is saved."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--user", help="a transcript's key, or a username")
        parser.add_argument("--program", action="append", default=[], help="its key or title")
        parser.add_argument("--course", action="append", default=[], metavar="CODE")
        parser.add_argument("--terms", type=positive, help=f"default: {USUAL_TERMS}")
        parser.add_argument("--max-credits", type=_credits, help="in one term")
        parser.add_argument("--start", metavar="TERM", help="such as “Fall 2030”")

    def handle(self, *args: Any, program: list[str], course: list[str], **options: Any) -> None:
        person = None if options["user"] is None else _person(options["user"])
        wanted = [Course.objects.find(code).pk for code in course]
        programs = _programs(program, person)
        start, count = options["start"], options["terms"]
        record = None
        if person is None:
            draft = Draft(_terms(start, count, calendar.campus(), 0))
        else:
            sheet = _sheet(person, start, count)
            draft = sheet.draft_of([row for row in sheet.rows if not row.suggested])
            record = sheet.passed
            if outside := [row.code for row in sheet.overdue if not row.suggested]:
                self.note(f"Left out, as planned for other terms: {', '.join(outside)}.")
            if not (wanted or programs):
                programs = sheet.programs if sheet.plan.pk else declared.of(person)
        if not (wanted or programs or draft.placements):
            raise Refused("There is nothing to plan for. Give --program or --course.")
        draft = replace(draft, max_credits=options["max_credits"] or draft.max_credits)
        result = complete(draft, programs, wanted, liking_of(person) if person else None, record)
        if isinstance(result, Impossible):
            raise Refused(result.reason)
        self.note(f"Term 1 is {draft.terms[0]}.")
        for requirement in result.by_hand:
            self.note(f"Check by hand: {requirement}")
        self._write(result.draft)

    def _write(self, plan: Draft) -> None:
        numbers = {term.rank: number for number, term in enumerate(plan.terms, 1)}
        notes = {(f.course, f.term): f.text for f in check(plan) if f.kind == Kind.CONDITION}
        self.write_rows(
            ["term", "code", "credits", "note"],
            (
                (numbers[term], plan.facts[pk].code, f"{credits:g}", notes.get((pk, term), ""))
                for pk, term, credits, _fixed in plan.placements
            ),
        )


def _credits(text: str) -> float:
    try:
        if 0 < (credits := float(text)) < inf:
            return min(credits, 10_000)
    except ValueError:
        pass
    raise ArgumentTypeError(f"“{text}” is not a number above 0")


def _person(name: str) -> int:
    if name.isprintable():
        account = User.objects.filter(username__iexact=name).values_list("person", flat=True)
        if person := ids_of(SITE_REALM, [name])[0] or account.first():
            return person
    raise Unknown(f"There is no user {name!r}.")


def _programs(names: list[str], person: int | None) -> list[Program]:
    visible = Program.objects.visible_to(User(person_id=person) if person else None)
    found = dict.fromkeys(map(visible.find, names))
    return with_ticks(found, declared.of(person) if person else ())


def _sheet(person: int, start: str | None, count: int | None) -> Sheet:
    """The student's record, in their main plan if they have one."""
    record = overview(person)
    main = Plan.objects.of(person).first()
    plan = main or Plan(person_id=person, seasons=list(calendar.campus()))
    ahead = Sheet(main, record).terms if main else []
    if start or count or not ahead:
        first = start or (ahead[0].name if ahead else None)
        span = _terms(first, count or len(ahead), plan.seasons, last_taken(record))
        plan.first, plan.last = span[0].rank, span[-1].rank
    sheet = Sheet(plan, record)
    if not sheet.terms:
        raise Refused("Those terms are over. Give a later --start.")
    return sheet


def _terms(
    start: str | None, count: int | None, seasons: Sequence[str], last: int
) -> list[terms.TermName]:
    """Someone with no record starts with the academic year."""
    if (count := count or USUAL_TERMS) > MAX_TERMS:
        raise Refused(f"A plan has at most {MAX_TERMS} terms.")
    first = calendar.upcoming(timezone.localdate(), seasons if last else ["fall"], last)
    if (start and (first := terms.parse(start)).season not in seasons) or not first.rank:
        raise Refused(f"Give --start a year and one of {', '.join(seasons)}.")
    return calendar.following(first.rank - 1, seasons, count)
