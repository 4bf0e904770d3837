"""The explorer's scorer: items that are like some, and unlike others.

A marked item speaks through its links and members, and through its words if those say little.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from itertools import islice
from typing import NamedTuple

import numpy as np
from django.utils.translation import gettext as _

from recommender.algorithms import lookup, steering
from recommender.builds.links import links_part
from recommender.builds.published import serving
from recommender.builds.related import RELATED, position_of
from recommender.models import Domain
from recommender.models.curation import choices_of
from recommender.serving import scorers
from recommender.serving.plans import Plan
from recommender.serving.query import DEFAULT_MEASURE, GRID_SIZE, Subject
from recommender.serving.scorers import COMPUTED, Reason, Scored

LINKS, MEMBERS, WORDS = "links", "members", "words"
# What the best neighbour by each kind of evidence is worth, where a cosine of links is at most 1.
WORTH = {LINKS: 0.5, MEMBERS: 1.0, WORDS: 0.4}
# With fewer links than this, vectors would be noise, and each link only counts as itself.
ENOUGH_LINKS = 200
# A vector that rests on fewer neighbours than this needs the help of words.
FEW = 3


class Evidence(NamedTuple):
    """One marked item's neighbours of one kind. Their scores are weighted, ready to be added."""

    subject: Subject
    kind: str
    scored: Scored


class Steering:
    """The caller must have checked that the viewer may see these items."""

    def __init__(
        self, domain: Domain, liked: Sequence[Subject], unliked: Sequence[Subject], deep: bool
    ) -> None:
        """`deep` reads past the stored neighbours, which a filter may leave too few of."""
        self.domain, self.liked, self.unliked, self.deep = domain, liked, unliked, deep
        self.links, self.related = links_part(domain.key), serving(domain.key, RELATED)
        self.has_vectors = bool(self.links and self.links.details["links"] >= ENOUGH_LINKS)
        weights = steering.weights_of(len(liked), len(unliked))
        # Owners who turn a grid off want no list made from their community.
        marked = zip([*liked, *unliked], weights, strict=True)
        self._marked = [(subject, weight) for subject, weight in marked if not subject.off]

    def plan(self, among: np.ndarray | None) -> Plan:
        """What the owners of any liked item removed, or what refuses its grid, stays out.

        `among` holds the only ids that can pass the filters, if those are known.
        """
        places = [subject.id for subject in self.liked]
        removed = [pk for _pinned, its in choices_of(places).values() for pk in its]
        excluded = {*places, *removed, *(subject.id for subject in self.unliked)}
        part = self.links or self.related
        return Plan(Subject(0), part.build if part else None, self._ranked(among), excluded, places)

    def _ranked(self, among: np.ndarray | None) -> Iterator[Scored]:
        wide = np.empty(0, np.int64), np.empty(0, np.float32)
        if self.links and self._vectors:
            # The one product over the catalogue, however many items are marked.
            direction = np.sum([vector for _subject, vector in self._vectors], axis=0)
            items, vectors = self.links.arrays["items"], self.links.arrays["vectors"]
            if among is not None:
                at, known = lookup.located(items, np.sort(among))
                items, vectors = items[at[known]], vectors[at[known]]
            wide = items, vectors @ direction
        ids, scores = steering.total(wide, [each.scored[:2] for each in self._evidence])
        for run in steering.best_in_turn(scores):
            yield Scored(ids[run], scores[run], partial(self._explain, ids[run]))

    def kinds(self, subject: Subject) -> set[str]:
        """The kinds of evidence that there are for a marked item."""
        kinds = {each.kind for each in self._evidence if each.subject is subject}
        return kinds | {LINKS for own, _vector in self._vectors if own is subject}

    @cached_property
    def _vectors(self) -> list[tuple[Subject, np.ndarray]]:
        if not (self.links and self.has_vectors):
            return []
        ids, vectors = self.links.arrays["items"], self.links.arrays["vectors"]
        found = [(s, weight, position_of(ids, s.id)) for s, weight in self._marked]
        return [(s, weight * vectors[at]) for s, weight, at in found if at is not None]

    @cached_property
    def _evidence(self) -> list[Evidence]:
        return [
            Evidence(subject, kind, row._replace(scores=row.scores * weight * WORTH[kind]))
            for subject, weight in self._marked
            for kind, row in self._rows(subject)
        ]

    def _rows(self, subject: Subject) -> Iterator[tuple[str, Scored]]:
        """Each is scaled so that its best is 1."""
        linked = self._linked(subject)
        found = len(linked)
        has_vector = any(own is subject for own, _vector in self._vectors)
        if found:
            # A vector already holds its links, but among few links they are the surest evidence.
            share = min(1, FEW / found) if has_vector else 1
            yield LINKS, Scored(linked, np.full(found, share), partial(_linked_with, subject))
        if not self.related:
            return
        if self.related.details["memberships"]:
            rows = scorers.shared_members(self.domain, self.related, subject, DEFAULT_MEASURE)
            # A vector reaches the whole catalogue already.
            depth = None if self.deep and not has_vector else 1
            shared = [row for row in islice(rows, depth) if len(row.ids)]
            found += sum(len(row.ids) for row in shared)
            yield from (
                (MEMBERS, r._replace(scores=r.scores / shared[0].scores[0])) for r in shared
            )
        if found < (FEW if has_vector else GRID_SIZE):
            worded = scorers.similar_text(self.related, subject.title, subject.text)
            if (best := worded.scores[worded.ids != subject.id].max(initial=0)) > 0:
                yield WORDS, worded._replace(scores=worded.scores / best)

    def _linked(self, subject: Subject) -> np.ndarray:
        """The ids at the other end of its links, in either direction."""
        arrays = self.links.arrays if self.links else {"items": np.empty(0, np.int64)}
        if (at := position_of(arrays["items"], subject.id)) is None:
            return np.empty(0, np.int64)
        ends = [arrays[way][slice(*arrays[f"{way}_starts"][at : at + 2])] for way in ("out", "in")]
        return arrays["items"][np.union1d(*ends)]

    def _explain(self, ranked: np.ndarray, positions: Sequence[int]) -> list[Reason]:
        """By what added most to each one's score. A stated link says more than a vector."""
        ids = ranked[positions]
        best: list[tuple[float, Evidence | Subject | None, int]] = [(0.0, None, 0)] * len(ids)
        if self.links and self._vectors:
            at, known = lookup.located(self.links.arrays["items"], ids)
            rows = self.links.arrays["vectors"][at] * known[:, None]
            cosines = rows @ np.array([vector for _subject, vector in self._vectors]).T
            nearest = zip(cosines.max(axis=1).tolist(), cosines.argmax(axis=1), strict=True)
            best = [(cosine, self._vectors[which][0], 0) for cosine, which in nearest]
        for each in self._evidence:
            if each.scored.scores[0] > 0:
                for n, place in zip(*np.nonzero(ids[:, None] == each.scored.ids), strict=True):
                    most, speaker, _place = best[n]
                    share = float(each.scored.scores[place])
                    if share > most or (each.kind == LINKS and speaker is each.subject):
                        best[n] = max(share, most), each, place
        places: dict[int, list[int]] = {}
        for _share, speaker, place in best:
            places.setdefault(id(speaker), []).append(place)
        said = {id(e): self._reasons(e, places[id(e)]) for e in self._evidence if id(e) in places}
        indirect = _("Its links resemble those of %(title)s")
        return [
            Reason(COMPUTED, indirect % {"title": speaker.title})
            if isinstance(speaker, Subject)
            else next(said[id(speaker)])
            for _share, speaker, _place in best
        ]

    def _reasons(self, evidence: Evidence, places: list[int]) -> Iterator[Reason]:
        reasons = evidence.scored.explain(places)
        if evidence.kind == LINKS or len(self.liked) == 1:
            return iter(reasons)
        words, title = _("Like %(title)s. %(reason)s"), evidence.subject.title
        return (Reason(r.source, words % {"title": title, "reason": r.text}) for r in reasons)


def _linked_with(subject: Subject, places: Sequence[int]) -> list[Reason]:
    return [Reason(COMPUTED, _("Linked with %(title)s") % {"title": subject.title})] * len(places)
