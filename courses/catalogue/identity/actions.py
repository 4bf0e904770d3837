"""Staff's corrections. No import undoes them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Max, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from commons.accounts.models import User
from commons.site.permissions import require_staff
from courses.catalogue import naming, terms
from courses.catalogue.identity.doubts import suspects
from courses.catalogue.identity.evidence import Reader
from courses.catalogue.identity.plans import Outcome
from courses.catalogue.identity.settling import refresh, settle
from courses.catalogue.models import CATALOGUE, Course, Decision, Edition, Listing, Term
from courses.catalogue.prerequisites import Rule, parse
from recommender.errors import Refused, Unknown
from recommender.models import Catalogue

MAX_RULE = 2000
Kind = Decision.Kind


def merge(actor: User, duplicate: Course, survivor: Course) -> Course:
    """Makes them one course, under the survivor's code, and returns it."""
    with _deciding(actor):
        if duplicate.pk == survivor.pk:
            raise Refused(_("These are one course already. Choose another to merge with."))
        theirs, ours = _listings(duplicate), _listings(survivor)
        for decision in _decisions(Kind.APART, theirs, ours):
            decision.delete()
        for old in theirs:
            for new in (each for each in ours if each.key == old.key):
                starts = {old.since, new.since} & {old.until, new.until}
                Decision.objects.filter(kind=Kind.SPLIT, key=old.key, rank__in=starts).delete()
                _decide(Kind.MERGE, old, new)
        _decide(Kind.MERGE, theirs[0], ours[0])
        return _settled(theirs + ours, ours[0].key, _rank_in(ours[0]))


def detach(actor: User, listing: Listing) -> Course:
    """Undoes a merge or a wrong cross-listing. Returns the course that the code then has."""
    with _deciding(actor):
        course = Course.objects.filter(listings=listing.pk).first()
        members = _listings(course) if course else []
        others = [each for each in members if each.pk != listing.pk]
        if not others:
            raise Refused(_("%(code)s is a course of its own already.") % {"code": listing.code})
        (listing,) = set(members) - set(others)
        merges = _decisions(Kind.MERGE, [listing], others)
        for decision in merges:
            decision.kind = Kind.APART
            decision.save()
        # Codes that came along in a merge leave with it. Otherwise this one leaves alone.
        for other in [] if merges else others:
            _decide(Kind.APART, listing, other)
        return _settled(members, listing.key, _rank_in(listing))


def split(actor: User, course: Course, term: Term | str) -> Course:
    """From that term on, the number means a new course, which is returned."""
    with _deciding(actor):
        name = terms.parse(str(term))
        if not name.rank:
            raise Refused(_("Name the term with its year, such as “Fall 2019”."))
        main, *others = _listings(course)
        if not main.since < name.rank < (main.until or name.rank + 1):
            raise Refused(
                _("%(code)s cannot be split at %(term)s. Choose a term while it had this meaning.")
                % {"code": course.key, "term": name.name}
            )
        continuing = Listing.objects.meant_in(name.rank).filter(
            pk__in=[each.pk for each in others], since__lt=name.rank, editions__rank__gte=name.rank
        )
        keys = {main.key, *continuing.values_list("key", flat=True)}
        for key in keys:
            Decision.objects.create(
                kind=Kind.SPLIT, key=key, rank=name.rank, other_key=key, other_rank=name.rank
            )
            merges = Decision.objects.filter(kind=Kind.MERGE, key=key, other_key=key)
            earlier, later = Q(rank__lt=name.rank), Q(other_rank__gte=name.rank)
            merges.filter(earlier & later | ~earlier & ~later).delete()
        new = _settled([main], main.key, name.rank)
        # The old codes stay one course, even if only later entries cross-list them.
        before = Listing.objects.meant_in(name.rank - 1).filter(key__in=keys)
        old = before.get(key=main.key)
        if not (strays := list(before.exclude(course=old.course_id))):
            return new
        for stray in strays:
            _decide(Kind.MERGE, stray, old)
        return _settled([old], main.key, name.rank)


def dismiss(actor: User, course: Course) -> None:
    """The course is right as it stands, and is no longer among the `suspects`."""
    require_staff(actor)
    doubts = [each for each in suspects() if each.course.pk == course.pk]
    with _deciding(actor):
        listings = _listings(course)
        for doubt in doubts:
            if doubt.other:
                _decide(Kind.APART, _listings(doubt.other)[0], listings[0])
                continue
            rank = terms.parse(doubt.term).rank
            for each in (e for e in listings if e.since < rank < (e.until or rank + 1)):
                Decision.objects.get_or_create(
                    kind=Kind.MERGE,
                    key=each.key,
                    rank=rank - 1,
                    other_key=each.key,
                    other_rank=rank,
                )


def correct_rule(actor: User, course: Course, text: str) -> Course:
    """Replaces the prerequisites. An empty text means that there are none."""
    with _deciding(actor):
        return _set_rule(course, read_rule(text), edited=True)


def read_rule(text: str) -> Rule | None:
    if len(text) > MAX_RULE or "\0" in text:
        raise Refused(_("Write the rule as plain text of up to %d characters.") % MAX_RULE)
    return parse(text, strict=True) if text.strip() else None


def reset_rule(actor: User, course: Course) -> Course:
    """Goes back to what the catalogue says."""
    with _deciding(actor):
        return _set_rule(course, None, edited=False)


@contextmanager
def _deciding(actor: User) -> Iterator[None]:
    require_staff(actor)
    with transaction.atomic():
        Catalogue.objects.lock(CATALOGUE)
        yield
        Catalogue.objects.filter(key=CATALOGUE).mark_changed()


def _set_rule(course: Course, rule: Rule | None, *, edited: bool) -> Course:
    course = _stored(course)
    others = set(course.edited) - {"prerequisites"}
    course.edited = sorted(others | {"prerequisites"} if edited else others)
    course.prerequisites = rule
    course.save(update_fields=["edited", "prerequisites"])
    refresh([course.pk])
    return _stored(course)


def _stored(course: Course) -> Course:
    if found := Course.objects.select_for_update().filter(pk=course.pk).first():
        return found
    raise Unknown(_("%(code)s has been merged into another course.") % {"code": course.key})


def _listings(course: Course) -> list[Listing]:
    """The main one first."""
    course = _stored(course)
    return sorted(
        course.listings.all(),
        key=lambda each: naming.names_of(each.code, each.until)[0] != course.key,
    )


def _rank_in(listing: Listing) -> int:
    """A term in which the code had this meaning: that of its newest entry, if it has one."""
    dated = Edition.objects.filter(listing=listing.pk).exclude(term=None)
    last = listing.until - 1 if listing.until else terms.rank_on(timezone.localdate())
    return dated.aggregate(newest=Max("rank"))["newest"] or max(listing.since, last)


def _decide(kind: str, one: Listing, other: Listing) -> None:
    Decision.objects.create(
        kind=kind, key=one.key, rank=_rank_in(one), other_key=other.key, other_rank=_rank_in(other)
    )


def _decisions(kind: str, some: list[Listing], others: list[Listing]) -> list[Decision]:
    """Those between one of `some` and one of `others`."""

    def among(listings: list[Listing], key: str, rank: int) -> bool:
        return any(e.key == key and e.since <= rank < (e.until or rank + 1) for e in listings)

    return [
        each
        for each in Decision.objects.filter(kind=kind, key__in=[e.key for e in some + others])
        for one, other in ((some, others), (others, some))
        if among(one, each.key, each.rank) and among(other, each.other_key, each.other_rank)
    ]


def _settled(listings: Iterable[Listing], key: str, rank: int) -> Course:
    settle({each.key for each in listings}, Reader(), Outcome())
    return Listing.objects.meant_in(rank).get(key=key).course
