"""Reading what a catalogue's people wrote and did. The suspended are read too, as examples."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from django.db.models import BigIntegerField, F, QuerySet
from django.db.models.functions import Coalesce

from recommender.algorithms.spam.signals import Acts, Evidence
from recommender.algorithms.spam.words import plain
from recommender.models import DOMAINS, Domain, Feedback, Rating, Tagging
from recommender.models.feedback import DISMISS, DWELL, VIEW
from recommender.spam.posts import posts_of
from recommender.sql import Among, packed
from recommender.sql.bulk import Epoch

# Of each person, posts are read, newest first, until they hold this many characters.
READ = 10_000


def activity(domain: Domain) -> Iterator[tuple[str, QuerySet[Any]]]:
    """Each kind, and rows that have a `person`, the `place` (an item), a `target` and `seconds`."""

    def rows(found: QuerySet[Any], seconds: Any, item: str = "item", target: str = "") -> Any:
        seconds = Coalesce(seconds, 0, output_field=BigIntegerField())
        return found.annotate(place=F(item), target=F(target or item), seconds=seconds)

    yield "posts", rows(posts_of(domain).rows(), Epoch("time"))
    if domain.anonymous:
        return
    here, stamp = {"item__catalogue__key": domain.key}, F("time") / 10**6
    feedback = Feedback.objects.filter(**here)
    if domain.key in DOMAINS:
        feedback = feedback.exclude(kind__in=(VIEW, DWELL, DISMISS))
    yield "feedback", rows(feedback, stamp)
    yield "tags", rows(Tagging.objects.filter(withdrawn=False, **here), stamp, target="tag")
    yield "ratings", rows(Rating.objects.filter(aspect="", **here), stamp)
    for kind, signal in domain.conduct.items():
        yield kind, rows(signal.rows(), Epoch(signal.time), signal.item)


def gather(domain: Domain) -> tuple[np.ndarray, Evidence]:
    """The sorted ids of everyone with any activity, and the evidence in that order."""
    found = defaultdict(list)
    for kind, rows in activity(domain):
        found[kind].append(packed(rows, "person", target=np.int64, seconds=np.int64))
    joined = {
        kind: list(map(np.concatenate, zip(*each, strict=True))) for kind, each in found.items()
    }
    ids = np.unique(np.concatenate([people for people, *_rest in joined.values()]))
    acts = {kind: Acts(ids.searchsorted(people), *rest) for kind, (people, *rest) in joined.items()}
    texts: dict[int, list[str]] = defaultdict(list)
    read: dict[int, int] = defaultdict(int)
    posts = newest_first(posts_of(domain).rows()).values_list("person", "heading", "text")
    for person, heading, text in posts.iterator():
        if read[person] < READ:
            texts[person].append(plain(whole(heading, text)))
            read[person] += len(text)
    # Someone may have written their first post since the ids were read.
    known = np.flatnonzero(np.isin(ids, list(texts))).tolist()
    return ids, Evidence(len(ids), {account: texts[ids[account]] for account in known}, acts)


def newest_first(posts: QuerySet[Any]) -> QuerySet[Any]:
    return posts.order_by(F("time").desc(nulls_last=True), "-pk")


def whole(heading: str, text: str) -> str:
    """A post's heading and text, unless the heading only repeats how the text starts."""
    repeats = " ".join(text.split()).startswith(heading.removesuffix("…"))
    return text if repeats else f"{heading}\n{text}"


def active_in(domain: Domain, items: Sequence[int]) -> set[int]:
    """Who posted in these items or chose them. Tags and ratings are nobody else's to see."""
    shown = (rows for kind, rows in activity(domain) if kind not in ("tags", "ratings"))
    there = (rows.filter(place__in=Among(items)).values_list("person", flat=True) for rows in shown)
    return set().union(*there)
