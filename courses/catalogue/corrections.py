"""Staff's corrections as pages and endpoints ask for them, and what each would lead to."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from commons.accounts.models import User
from commons.site.permissions import require_staff
from courses.catalogue import terms
from courses.catalogue.identity import actions
from courses.catalogue.models import Course, Edition, Evaluation, GradeRow, Listing, Section
from recommender.errors import Refused, Unknown
from recommender.sql import Among

# Not reviews or records: how their number changes with the term would date an anonymous review.
COUNTED = {
    "entries": Edition,
    "sections": Section,
    "grade_rows": GradeRow,
    "evaluations": Evaluation,
}


@dataclass(frozen=True)
class Run:
    """A listing, with the terms in which its code has this meaning. Blank is without limit."""

    id: int
    code: str
    since: str
    before: str


@dataclass(frozen=True)
class Contents:
    """A course, and what belongs to it."""

    code: str
    title: str
    listings: list[Run]
    counts: dict[str, int]


@dataclass(frozen=True)
class Effect:
    before: list[Contents]
    after: list[Contents]
    # Under its name afterwards, which a dry run has not stored.
    course: Course


def _merge(actor: User, course: Course, into: str) -> Course:
    try:
        survivor = Course.objects.find(into)
    except Unknown as unknown:  # A slip in a form, and not a missing page.
        raise Refused(_("%s Choose one by its code.") % unknown) from None
    return actions.merge(actor, course, survivor)


def _detach(actor: User, course: Course, listing_id: str) -> Course:
    for listing in course.listings.all():
        if str(listing.pk) == listing_id:
            return actions.detach(actor, listing)
    raise Refused(_("That is not one of the codes of %s.") % course)


def _split(actor: User, course: Course, term: str) -> Course:
    return actions.split(actor, course, term if len(term) <= terms.MAX_TERM else "")


# Each change's one parameter, and its action.
CHANGES: dict[str, tuple[str, Callable[[User, Course, str], Course]]] = {
    "merge": ("into", _merge),
    "detach": ("listing", _detach),
    "split": ("term", _split),
}


def change(actor: User, course: Course, name: str, value: str, *, dry_run: bool) -> Effect:
    """A dry run makes the change and rolls it back, so that it cannot differ from the real one."""
    require_staff(actor)
    with transaction.atomic():
        involved = [course.pk]
        if name == "merge":
            with suppress(Unknown):
                involved.append(Course.objects.find(value).pk)
        keys = set(Listing.objects.filter(course__in=involved).values_list("key", flat=True))
        before = _under(keys)
        result = CHANGES[name][1](actor, course, value)
        after = _under(keys)
        transaction.set_rollback(dry_run)
    return Effect(
        [c for c in before if c not in after], [c for c in after if c not in before], result
    )


def runs_of(course: Course) -> list[Run]:
    return list(map(_run, course.listings.order_by("key", "since")))


def unread_rules() -> QuerySet[Course]:
    """Courses whose prerequisites were not fully understood, and that nobody has corrected."""
    unread = Course.objects.listed().filter(rule_understood=False)
    return unread.exclude(edited__icontains='"prerequisites"').order_by("key")


def _run(listing: Listing) -> Run:
    since, before = (terms.name_of(rank) if rank else "" for rank in (listing.since, listing.until))
    return Run(listing.pk, listing.code, since, before)


def _under(keys: set[str]) -> list[Contents]:
    """The courses that have, or ever had, one of these codes."""
    named = Listing.objects.filter(key__in=Among(list(keys), text=True))
    ids = list(named.values_list("course", flat=True))
    counts = {
        name: Counter(
            dict(
                model._default_manager.filter(listing__course__in=ids)
                .values_list("listing__course")
                .annotate(Count("pk"))
            )
        )
        for name, model in COUNTED.items()
    }
    return [
        Contents(c.key, c.title, runs_of(c), {name: counts[name][c.pk] for name in COUNTED})
        for c in Course.objects.filter(pk__in=ids).order_by("-retired", "key")
    ]
