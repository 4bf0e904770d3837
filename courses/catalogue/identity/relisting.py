"""Writes the listings that a plan asks for."""

from courses.catalogue import naming
from courses.catalogue.identity import moving
from courses.catalogue.identity.evidence import Stored
from courses.catalogue.identity.plans import Plan
from courses.catalogue.identity.runs import Run
from courses.catalogue.models import Listing
from recommender import sql


def relist(plan: Plan, course_of: dict[Run, int]) -> tuple[set[int], set[int]]:
    """Returns the ids of the listings that changed, and of the courses they had or have."""
    listings: set[int] = set()
    courses: set[int] = set()
    moved, new = {}, []
    for key, runs in plan.runs.items():
        stored, code = plan.evidence.listings[key], runs[0].code
        if any(each.code != code for each in stored):
            naming.respell(code)
        if not stored and len(runs) == 1:
            new.append((course_of[runs[0]], *code))
        elif [each.since for each in stored] != [run.since for run in runs]:
            listings |= _redraw(plan, runs, stored, course_of)
            courses |= {each.course for each in stored} | {course_of[run] for run in runs}
        else:
            for each, run in zip(stored, runs, strict=True):
                if each.course != course_of[run]:
                    moved[each.pk] = course_of[run]
                    courses |= {each.course, course_of[run]}
    sql.update(Listing, "course_id", moved)
    if new:
        columns = ("course_id", "code", "key", "subject", "number")
        sql.insert(Listing, dict(zip(columns, zip(*new, strict=True), strict=True)))
    return listings | moved.keys(), courses | {course for course, *_code in new}


def _redraw(
    plan: Plan, runs: list[Run], stored: list[Stored], course_of: dict[Run, int]
) -> set[int]:
    # Out of each other's way, as `since` is unique.
    sql.update(Listing, "since", {each.pk: -each.pk for each in stored})
    listings = {}
    for run in runs:
        text, key, subject, number = run.code
        listing = Listing(course_id=course_of[run], code=text, key=key, subject=subject)
        listing.number, listing.since, listing.until = number, run.since, run.until
        listing.pk = plan.kept[run].pk if run in plan.kept else None
        listing.save()
        listings[listing.pk] = run
    dropped = [each.pk for each in stored if each.pk not in listings]
    moving.share_out(listings, dropped, current=list(listings)[-1])
    Listing.objects.filter(pk__in=dropped).delete()
    return set(listings)
