"""Learning the blend from posts that are hidden from everything else that is fitted."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from ..models.network import Network, trained
from .features import CANDIDATES, MOST_OWN, Target, evidence
from .knowledge import Knowledge, Sources
from .taggings import Grouped, Taggings

HIDDEN_SHARE = 0.25
LEAST_POSTS, MOST_POSTS = 300, 15_000  # hidden ones
MOST_PEOPLE, MOST_EACH, MOST_OTHERS = 2500, 100, 2000
# Some posts are shown with their time, and some half typed, as they are in a page.
TIMED, BEGUN = 0.2, 0.2

Lists = tuple[np.ndarray, np.ndarray, np.ndarray]


def learn_blend(taggings: Taggings, sources: Sources) -> Network | None:
    """None if there are too few posts to beat the fixed weights."""
    from threadpoolctl import threadpool_limits

    random = np.random.default_rng(0)
    hidden = _hidden(taggings, random)
    if len(np.unique(taggings.posts()[hidden])) < LEAST_POSTS:
        return None
    # The matrices are small, and more threads would only wait for each other.
    with threadpool_limits(1):
        lists = zip(*_lists(taggings, hidden, sources, random), strict=True)
        features, targets, is_candidate = map(np.concatenate, lists)
        enough = targets.any(axis=1).sum() >= LEAST_POSTS // 2
        return trained(features, targets, is_candidate) if enough else None


def _hidden(taggings: Taggings, random: np.random.Generator) -> np.ndarray:
    posts, post = np.unique(taggings.posts(), return_inverse=True)
    people, person, sizes = np.unique(posts >> 32, return_inverse=True, return_counts=True)
    asked = random.permutation(len(people)) < MOST_PEOPLE
    shares = np.where(asked, np.minimum(HIDDEN_SHARE, MOST_EACH / sizes), 0.0)[person]
    shares *= min(1, MOST_POSTS / max(shares.sum(), 1))
    return (random.random(len(posts)) < shares)[post]


def _lists(
    taggings: Taggings, hidden: np.ndarray, sources: Sources, random: np.random.Generator
) -> Iterator[Lists]:
    """For each person: the features of their hidden posts, and which candidates they used."""
    rest, held = taggings.where(~hidden), taggings.where(hidden)
    known, by_item = Knowledge.fit(rest, sources), Grouped(taggings, taggings.item)
    histories, answers = Grouped(rest, rest.person), Grouped(held, held.person)
    for person in np.unique(held.person).tolist():
        answer, targets = answers.latest(person, len(held.tag)), []
        items, sizes = np.unique(answer.item, return_counts=True)
        for item in items.tolist():
            post, others = answer.where(answer.item == item), by_item.latest(item, MOST_OTHERS)
            counts = Counter(others.tag[others.person != person].tolist())
            typed = random.integers(len(post.tag)) if random.random() < BEGUN else 0
            chosen = random.permutation(post.tag)[:typed].tolist()
            time = post.time[0] if random.random() < TIMED else np.nan
            targets.append(Target(item, counts, sources.texts.get(item, ""), chosen, time=time))
        found = evidence(known, histories.latest(person, MOST_OWN), targets)
        used = np.isin(items[:, None] << 32 | found.tags, answer.item << 32 | answer.tag)
        # Between counting each tag alike, as precision does, and each post, as recall does.
        gains = ((used & found.is_candidate) / np.sqrt(sizes)[:, None]).astype(np.float32)
        padding = (0, 0), (0, CANDIDATES - gains.shape[1])
        features = np.pad(found.stacked(), (*padding, (0, 0)))
        yield features, np.pad(gains, padding), np.pad(found.is_candidate, padding)
