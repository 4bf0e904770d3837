"""Makes the listings and courses agree with the evidence."""

from collections.abc import Iterable
from uuid import uuid4

from django.db import transaction

from courses.catalogue import distributions, following
from courses.catalogue.identity import facts, moving
from courses.catalogue.identity.evidence import Evidence, Reader
from courses.catalogue.identity.plans import Outcome, Plan
from courses.catalogue.identity.relisting import relist
from courses.catalogue.identity.saving import save_columns
from courses.catalogue.models import CATALOGUE, Course, Listing
from recommender import sql
from recommender.models import Catalogue


def refresh(course_ids: Iterable[int]) -> None:
    """Works these courses out again, but for the fields that were edited on the site."""
    listings = Listing.objects.filter(course__in=sql.Among(list(course_ids)))
    settle(listings.values_list("key", flat=True), Reader(), Outcome())


@transaction.atomic
def settle(keys: Iterable[str], reader: Reader, outcome: Outcome) -> None:
    catalogue = Catalogue.objects.lock(CATALOGUE)
    plan = Plan(Evidence(keys, reader))
    plan.report(outcome)
    if _carry_out(plan, catalogue):
        Catalogue.objects.filter(pk=catalogue.pk).mark_changed(items=True)


def _carry_out(plan: Plan, catalogue: Catalogue) -> bool:
    """Returns whether anything changed."""
    courses = {
        heirs[0] if heirs else _blank_course(catalogue): group
        for group, heirs in zip(plan.groups, plan.heirs, strict=True)
    }
    absorbed = {other: heirs[0] for heirs in plan.heirs for other in heirs[1:]}
    used = moving.in_use(list(absorbed)) if absorbed else set()
    listings, touched = relist(plan, {run: pk for pk, runs in courses.items() for run in runs})
    if listings:
        for follow in following.FOLLOWERS:
            follow(sorted(listings), sorted(touched))
        distributions.refresh_gpa(sorted(touched - absorbed.keys()))
    for pk in sorted(used):
        moving.absorb(Course.objects.get(pk=pk), Course.objects.get(pk=absorbed[pk]))
    if absorbed:
        Course.objects.filter(pk__in=sql.Among(list(absorbed))).delete()
    # Courses may be trading names, which are unique.
    renamed = [
        pk
        for pk, group in courses.items()
        if pk in touched and pk in plan.shown
        if plan.shown[pk][0] != facts.names_of(group)["key"]
    ]
    save_columns({pk: dict.fromkeys(("key", "slug"), uuid4().hex) for pk in renamed})
    return facts.store(courses, plan.evidence.reader, touched) or bool(listings)


def _blank_course(catalogue: Catalogue) -> int:
    name = uuid4().hex
    return Course.objects.create(catalogue=catalogue, key=name, slug=name).pk
