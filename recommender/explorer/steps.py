"""One step in the explorer: from what is marked to results, their ties, and any choice to offer."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from recommender.algorithms import clusters
from recommender.explorer import nodes
from recommender.explorer.nodes import Node
from recommender.explorer.state import State
from recommender.explorer.ties import Ties, ties_among
from recommender.links.keys import answer_keys
from recommender.models import Domain, Seed, Viewer
from recommender.serving import Query, recommend
from recommender.serving.steering import LINKS, MEMBERS, WORDS, Steering
from recommender.sql import compiled

SHOWN = 15
# A second meaning may start below the results that are shown.
CLUSTERED = 24
# A choice marks this many of its own cluster, and as many of each of the others.
TYPICAL = 2
# How clean a split must be to make an item hard. Weak ties by members are not stored, and titles
# seldom share a word, so those fall apart more easily than they should.
SEPARATE = {LINKS: 0.25, MEMBERS: 0.12, WORDS: 0.0}
# Below this consensus among its answer keys, an item is hard.
LOW_CONSENSUS = 0.2


class Choice(NamedTuple):
    """One cluster of a hard item's neighbours, and the state that steers towards it."""

    name: str
    examples: list[str]
    state: State


class Step(NamedTuple):
    # With current keys, and without the items that the viewer may not see.
    state: State
    liked: list[Node]
    unliked: list[Node]
    results: list[Node]
    # Among the liked items and then the results.
    ties: Ties
    # What the results rest on, and what was left out.
    notes: list[str]
    # For one item on its own: why it is hard, if it is. Either "clusters" or "consensus".
    hard: str = ""
    choices: Sequence[Choice] = ()


def explore(domain: Domain, viewer: Viewer, state: State, limit: int = SHOWN) -> Step:
    found = nodes.marked(domain, viewer, [*state.like, *state.unlike])
    notes = []
    if len(found) < len(state.like) + len(state.unlike):
        notes.append(_("Some marked items do not exist or are not open to you, and are left out."))
    liked = {found[key].item["key"]: found[key] for key in state.like if key in found}
    unliked = {found[key].item["key"]: found[key] for key in state.unlike if key in found}
    unliked = {key: node for key, node in unliked.items() if key not in liked}
    state = state._replace(like=tuple(liked), unlike=tuple(unliked))
    nothing = Ties(np.zeros((0, 0)), np.zeros((0, 0), bool))
    step = Step(state, [*liked.values()], [*unliked.values()], [], nothing, notes)
    return _steered(domain, viewer, step, limit) if liked else step


def _steered(domain: Domain, viewer: Viewer, step: Step, limit: int) -> Step:
    filters = step.state.filters()
    liked, unliked = ([node.subject() for node in side] for side in (step.liked, step.unliked))
    steering = Steering(domain, liked, unliked, deep=bool(filters))
    alone = len(liked) == 1 and not unliked and not filters
    wanted = max(limit, CLUSTERED) if alone else limit
    (listing,) = recommend(
        Query(domain.key, viewer, filters=filters, limit=wanted, steering=steering)
    )
    results = nodes.of_cards(listing.cards)
    kinds = [steering.kinds(subject) for subject in liked]
    similar, linked = ties_among(steering, [*step.liked, *results], set().union(*kinds))
    shown = len(liked) + limit
    step = step._replace(
        results=results[:limit],
        ties=Ties(similar[:shown, :shown], linked[:shown, :shown]),
        notes=[*step.notes, *_grounds(step.liked, kinds)],
    )
    if not alone:
        return step
    separate = min((SEPARATE[kind] for kind in kinds[0]), default=0)
    return _with_choices(domain, step, results, similar[1:, 1:], separate)


def _grounds(liked: list[Node], kinds: list[set[str]]) -> list[str]:
    """What stands in for links, for the items that have none."""
    titles: dict[str, list[str]] = {}
    for node, its in zip(liked, kinds, strict=True):
        if node.off:
            words = _("The owners of %(titles)s have turned recommendations off.")
        elif LINKS in its:
            continue
        elif MEMBERS in its:
            words = _("No links yet for %(titles)s, so this goes by the people in common.")
        elif WORDS in its:
            words = _("No links or people in common yet for %(titles)s, so this goes by wording.")
        else:
            words = _("Nothing is known to be like %(titles)s yet.")
        titles.setdefault(words, []).append(f"“{node.item['title']}”")
    return [words % {"titles": ", ".join(some)} for words, some in titles.items()]


def _with_choices(
    domain: Domain, step: Step, neighbours: list[Node], similar: np.ndarray, separate: float
) -> Step:
    disputed = _is_disputed(domain, step.liked[0].item["id"])
    # Where people are known to disagree, even a poor split is worth offering.
    found = clusters.clusters_of(similar[:CLUSTERED, :CLUSTERED], 1 if disputed else separate)
    groups = [[neighbours[row] for row in rows] for rows in found]
    texts = [[f"{n.item['title']} {n.category} {n.text}" for n in group] for group in groups]
    typical = [[node.item["key"] for node in group[:TYPICAL]] for group in groups]
    choices = []
    for group, words, keys in zip(groups, clusters.distinctive_words(texts), typical, strict=True):
        others = tuple(key for other in typical if other is not keys for key in other)
        examples = [node.item["title"] for node in group[:3]]
        state = State((*step.state.like, *keys), others)
        choices.append(Choice(", ".join(words) or examples[0], examples, state))
    return step._replace(
        hard="consensus" if disputed else "clusters" * bool(found), choices=choices
    )


def _is_disputed(domain: Domain, item: int) -> bool:
    key = answer_keys(domain, [item]).get(item) if _seed(item=item) else None
    return key is not None and key.consensus is not None and key.consensus < LOW_CONSENSUS


@compiled
def _seed(*, item: int) -> QuerySet[Any, Any]:
    return Seed.objects.filter(pk=item).values_list("pk")
