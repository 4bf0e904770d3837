"""The tags that fit an item, whoever is asking."""

from typing import NamedTuple

import numpy as np

from ..lookup import looked_up
from .features import Target
from .knowledge import DOUBT, ROW, Knowledge
from .taggings import Columns, Entries, flattened
from .wording import wording_of

LEAST_SCORE = 0.3
NAMED = 0.35  # the belief in a tag that the text spells
LEAST_PEOPLE = 2  # who have used such a tag
VOTERS = 3


class Rule(NamedTuple):
    """`support` of the `items` that carry the premise carry the predicted tag too."""

    premise: int
    support: int
    items: int


class Predicted(NamedTuple):
    tag: int
    score: float
    rule: Rule | None  # the most confident one, unless the text says more


def predict(known: Knowledge, target: Target) -> list[Predicted]:
    """Best first, without the tags that the item has. Rules and text are independent witnesses."""
    premises, wording = np.array(target.leading(ROW), np.int64), wording_of(target.text)
    rules, terms = known.rules.entries(premises), known.term_tags.entries(wording.terms)
    named = known.phrase_tags.followed(flattened([wording.phrases]))
    columns = Columns(rules[1], terms[1], named[1])
    confidences = columns.summed(rules, len(premises))
    common = looked_up(known.tags, known.tag_people, columns.tags) >= LEAST_PEOPLE
    spelled = NAMED * np.sign(columns.summed(named, 1)[0]) * common
    by_rules = _vote(confidences, rules)
    by_text = 1 - (1 - _vote(columns.summed(terms, len(wording.terms)), terms)) * (1 - spelled)
    scores = 1 - (1 - by_rules) * (1 - by_text)
    scores[np.isin(columns.tags, [*target.counts, *target.barred])] = 0
    studied = looked_up(known.tags, known.tag_studied, premises)

    def rule(column: int) -> Rule | None:
        if by_rules[column] <= by_text[column]:
            return None
        row = confidences[:, column].argmax()
        support = round(float(confidences[row, column] * (studied[row] + DOUBT)))
        return Rule(int(premises[row]), support, int(studied[row]))

    best = np.argsort(-scores, kind="stable")[: (scores >= LEAST_SCORE).sum()].tolist()
    return [Predicted(int(columns.tags[at]), float(scores[at]), rule(at)) for at in best]


def _vote(confidences: np.ndarray, entries: Entries) -> np.ndarray:
    """The mean of each tag's few best rules: the single best is too often a fluke."""
    voters = int(np.clip(len(np.unique(entries[0])), 1, VOTERS))
    return np.sort(confidences, axis=0)[-voters:].sum(axis=0) / voters
