"""What staff should look at: numbers that may be reused, and courses that may be renumbered."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from django.db.models import Count, Max, Min

from courses.catalogue import terms
from courses.catalogue.identity.evidence import Evidence, Reader
from courses.catalogue.identity.likeness import overlap, own_words
from courses.catalogue.identity.runs import changes_of
from courses.catalogue.models import Course, Decision, Edition, Listing
from recommender.sql import Among

# The share of words from which two descriptions with one title are the same.
ALIKE = 0.6


class Suspect(NamedTuple):
    """A “reused” number wants `split(course, term)`, a “renumbered” one `merge(other, course)`."""

    kind: Literal["reused", "renumbered"]
    course: Course
    # The name of the first term with the new meaning or the new number.
    term: str
    old_title: str
    new_title: str
    # The course under its old number.
    other: Course | None = None


def suspects() -> list[Suspect]:
    return sorted([*_reused(), *_renumbered()], key=lambda each: (each.kind, each.course.key))


def _reused() -> Iterator[Suspect]:
    described = Edition.objects.exclude(description="").values("listing__key")
    retitled = described.annotate(titles=Count("title", distinct=True)).filter(titles__gt=1)
    keys = list(retitled.values_list("listing__key", flat=True))
    evidence = Evidence(keys, Reader())
    changes = {
        next(s.course for s in evidence.listings[key][::-1] if s.since <= change.since): change
        for key in sorted(keys)
        for change in changes_of(key, evidence)
        if not change.certain
    }
    for course in Course.objects.filter(pk__in=Among(list(changes))):
        old, new, since, _certain = changes[course.pk]
        yield Suspect("reused", course, terms.name_of(since), old.title, new.title)


def _renumbered() -> Iterator[Suspect]:
    """One course ends before another with its subject, title and much of its description begins."""
    named = Course.objects.exclude(text="").values_list("pk", "subject", "title")
    names = {pk: (subject, title.casefold()) for pk, subject, title in named}
    uses = Counter(names.values())
    shared = Course.objects.filter(pk__in=Among([pk for pk in names if uses[names[pk]] > 1]))
    ranks, namesakes = "listings__editions__rank", defaultdict(list)
    for pk, first, last in shared.values_list("pk").annotate(Min(ranks), Max(ranks)):
        if first:
            namesakes[names[pk]].append((first, last, pk))
    pairs = [
        (old[2], new[2], new[0])
        for group in namesakes.values()
        if len(group) == 2
        for old, new in [sorted(group)]
        if old[1] < new[0]
    ]
    ids = Among([pk for pair in pairs for pk in pair[:2]])
    courses = {course.pk: course for course in Course.objects.filter(pk__in=ids)}
    course_of = dict(Listing.objects.filter(course__in=ids).values_list("key", "course"))
    parted = Decision.objects.filter(kind=Decision.Kind.APART).values_list("key", "other_key")
    settled = [{course_of.get(key), course_of.get(other)} for key, other in parted]
    for old_id, new_id, rank in pairs:
        old, new = courses[old_id], courses[new_id]
        alike = overlap(own_words(old.text), own_words(new.text)) >= ALIKE
        if alike and {old_id, new_id} not in settled:
            yield Suspect("renumbered", new, terms.name_of(rank), old.title, new.title, old)
