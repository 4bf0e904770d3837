"""The accounts that wait for a moderator, and those that have a verdict."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

import numpy as np
from django.db.models import Case, F, Q, When, Window
from django.db.models.functions import RowNumber

from recommender.builds.published import serving
from recommender.models import Domain, Item, Person, Verdict, Viewer
from recommender.models.accounts import accounts_of
from recommender.models.domain import require_manager
from recommender.models.people import suspended_people
from recommender.spam.evidence import active_in, whole
from recommender.spam.posts import posts_of
from recommender.spam.reasons import reasons
from recommender.spam.scoring import SPAM
from recommender.sql import Among

WAITING = "waiting"
VERDICTS = {"spam": True, "not-spam": False}
SAMPLES = 3
# How many people, and how many items, a search may name.
MOST_NAMED, MOST_PLACES = 1000, 20


class Sample(NamedTuple):
    item: str
    title: str
    text: str
    time: datetime | None
    spam: bool | None


@dataclass(frozen=True)
class Entry:
    person: Person
    # None until a build has read something that they did.
    score: float | None
    reasons: list[str]
    samples: list[Sample]
    verdict: Verdict | None
    is_staff: bool


class Queue:
    """Slice it for entries: the waiting by score, and the judged by the time of their verdict.

    `search` is part of a name, a person's key, or an item's title or key for those active in it.
    """

    def __init__(
        self, actor: Viewer, domain: Domain, show: str = WAITING, search: str = ""
    ) -> None:
        require_manager(actor, domain.key)
        self.actor, self.domain, self.part = actor, domain, serving(domain.key, SPAM)
        judged = Verdict.objects.filter(person__realm=domain.realm, spam__isnull=False)
        found = self._matching(search) if search else None
        if show in VERDICTS:
            latest = judged.filter(spam=VERDICTS[show]).order_by("-time", "-person")
            ids = np.array(latest.values_list("person", flat=True), np.int64)
        else:
            ids = np.zeros(0, np.int64)
            if self.part:
                ids = self.part.arrays["people"][self.part.arrays["order"]]
            if found is not None:
                ids = np.append(ids, np.setdiff1d(found, ids)[::-1])
            # Of any realm, since naming this one would go through all its people.
            ruled = Verdict.objects.filter(spam__isnull=False).values_list("person")
            settled = ruled.union(suspended_people().values_list("pk"))
            ids = ids[~np.isin(ids, [pk for (pk,) in settled])]
        self.ids = ids if found is None else ids[np.isin(ids, found)]

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, page: slice) -> list[Entry]:
        ids = self.ids[page].tolist()
        people = {each.pk: each for each in Person.objects.filter(pk__in=Among(ids))}
        judged = Verdict.objects.filter(person__in=Among(ids), spam__isnull=False)
        verdicts = {each.pk: each for each in judged.select_related("judge")}
        samples, staff = self._samples(ids), accounts_of(self.domain.realm).staff(ids)
        return [
            Entry(
                people[pk],
                *self._scored(pk, samples[pk]),
                samples[pk],
                verdicts.get(pk),
                pk in staff,
            )
            for pk in ids
            if pk in people
        ]

    def _scored(self, person: int, samples: Sequence[Sample]) -> tuple[float | None, list[str]]:
        if self.part:
            people = self.part.arrays["people"]
            at = int(people.searchsorted(person))
            if at < len(people) and people[at] == person:
                texts = [sample.text for sample in samples]
                return float(self.part.arrays["scores"][at]), reasons(self.part, at, texts)
        return None, []

    def _matching(self, search: str) -> np.ndarray:
        people = Person.objects.filter(realm=self.domain.realm)
        named = people.filter(Q(name__icontains=search) | Q(key=search)).order_by("-pk")
        items = Item.objects.filter(catalogue__key=self.domain.key)
        places = items.filter(Q(title__iexact=search) | Q(key=search)).values_list("pk", flat=True)
        found = set(named.values_list("pk", flat=True)[:MOST_NAMED])
        return np.array([*found | active_in(self.domain, list(places[:MOST_PLACES]))], np.int64)

    def _samples(self, ids: Sequence[int]) -> dict[int, list[Sample]]:
        """What was labelled as spam first, and then the newest."""
        posts = posts_of(self.domain).rows().filter(person__in=Among(ids))
        if self.domain.posts:
            posts = posts.filter(item__in=self.domain.visible_to(self.actor).values("pk"))
        order = (Case(When(spam=True, then=1)), F("time"), F("pk"))
        rank = Window(RowNumber(), "person", [each.desc(nulls_last=True) for each in order])
        first = posts.annotate(rank=rank).filter(rank__lte=SAMPLES).order_by("rank")
        rows = list(first.values_list("person", "item", "heading", "text", "time", "spam"))
        items = Item.objects.filter(pk__in=Among([row[1] for row in rows]))
        names = {row[0]: row[1:] for row in items.values_list("pk", "key", "title")}
        samples = defaultdict(list)
        for person, item, heading, text, time, spam in rows:
            samples[person].append(Sample(*names[item], whole(heading, text), time, spam))
        return samples
