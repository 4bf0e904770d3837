"""What a valid program says that the catalogue does not bear out."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from courses.catalogue import codes
from courses.catalogue.models import Attribute, Listing
from courses.planning.programs import outline
from courses.planning.programs.format.schema import Definition
from courses.planning.programs.pools import Pool, folded
from recommender.sql import Among

SHOWN = 30


def about(definitions: Sequence[Definition]) -> list[str]:
    """Sentences for whoever wrote them. Three queries."""
    outlines = [outline.draw(definition) for definition in definitions]
    pools = [[p for leaf in each.leaves for p in _every(leaf.pool)] for each in outlines]
    keys = {key for its in pools for pool in its for key in pool.keys}
    current = Listing.objects.current()
    courses = dict(
        current.filter(key__in=Among(list(keys), text=True)).values_list("key", "course")
    )
    subjects = set(current.values_list("subject", flat=True).distinct())
    attributes = set(map(folded, Attribute.objects.values_list("name", flat=True)))
    notes = []
    for drawn, its in zip(outlines, pools, strict=True):
        described = [pool.described for pool in its if pool.described]
        for sentence, names in (
            (
                _("“%(title)s” names courses that are not in the catalogue: %(names)s."),
                {code for pool in its for code in pool.named if codes.key_of(code) not in courses},
            ),
            (
                _("“%(title)s” names subjects that no course has: %(names)s."),
                {name for each in described for name in each.subjects} - subjects,
            ),
            (
                _("“%(title)s” names attributes that no course has: %(names)s."),
                {name for each in described for name in each.attributes} - attributes,
            ),
            (
                _("“%(title)s” requires one course twice, though it counts once: %(names)s."),
                set(_required_twice(drawn, courses)),
            ),
        ):
            if names:
                shown = ", ".join(sorted(names)[:SHOWN]) + ("…" if len(names) > SHOWN else "")
                notes.append(sentence % {"title": drawn.definition.title, "names": shown})
    return notes


def _every(pool: Pool) -> Iterator[Pool]:
    yield pool
    for each in (*pool.within, *pool.but):
        yield from _every(each)


def _required_twice(drawn: outline.Outline, courses: dict[str, int]) -> Iterator[str]:
    seen = set()
    for leaf in drawn.leaves:
        if leaf.required_by_name:
            (key,) = leaf.pool.keys
            if (place := (leaf.scope, courses.get(key, key))) in seen:
                yield leaf.rule
            seen.add(place)
