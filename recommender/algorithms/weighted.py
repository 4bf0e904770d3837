"""The `weighted` measure: the cosine of membership vectors whose entries are

    (1 + ln(1 + activity)) / sqrt(log2(1 + number of items that the person holds)).

Most memberships have no activity, so only the logarithm, the *boost*, of the others is stored.
"""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from . import checks, ragged
from .layout import Layout


class Activity(NamedTuple):
    """The memberships that have any, in no order."""

    people: np.ndarray
    items: np.ndarray
    amounts: np.ndarray

    @classmethod
    def among(cls, people: np.ndarray, items: np.ndarray, activity: ArrayLike) -> Self:
        active, amounts = checks.activity(activity, len(people))
        return cls(people[active], items[active], amounts)


NO_ACTIVITY = Activity(np.empty(0, np.int32), np.empty(0, np.int32), np.empty(0))


class Weights(NamedTuple):
    boost_starts: np.ndarray  # by person, into boost_labels and boost_values
    boost_labels: np.ndarray
    boost_values: np.ndarray
    label_norms: np.ndarray  # squared

    @classmethod
    def of(cls, layout: Layout, activity: Activity) -> Self:
        from .kernels.grouping import Grouping, row_sums

        say = _say(np.diff(layout.held_starts))
        labels, boosts = layout.item_labels[activity.items], np.log1p(activity.amounts)
        norms = row_sums(layout.member_starts, layout.member_people, say)[layout.label_items]
        norms += np.bincount(labels, say[activity.people] * boosts * (2 + boosts), len(norms))
        by_person = Grouping(activity.people, len(say))
        order = by_person.arrange(np.arange(len(boosts), dtype=np.int32))
        return cls(by_person.starts, labels[order], boosts[order], norms)

    def boosts_in(self, label: int, members: np.ndarray) -> np.ndarray:
        """Each member's boost in one item."""
        where, lengths = ragged.positions(self.boost_starts, members)
        own = self.boost_labels.take(where) == label
        boosts = np.zeros(len(members))
        boosts[np.arange(len(members)).repeat(lengths)[own]] = self.boost_values[where[own]]
        return boosts

    def cosines(
        self,
        layout: Layout,
        members: np.ndarray,
        boosts: np.ndarray,
        outsiders: int,
        candidates: np.ndarray,
    ) -> np.ndarray:
        """With each candidate label. An outsider holds the base alone, so weighs 1."""
        held, degrees = ragged.positions(layout.held_starts, members)
        boosted, lengths = ragged.positions(self.boost_starts, members)
        pull = _say(degrees) * (1 + boosts)
        products = np.bincount(
            np.concatenate((layout.held_labels.take(held), self.boost_labels.take(boosted))),
            np.concatenate(
                (pull.repeat(degrees), pull.repeat(lengths) * self.boost_values[boosted])
            ),
        )
        norm = (pull * (1 + boosts)).sum() + outsiders
        return products[candidates] / np.sqrt(norm * self.label_norms[candidates])


def _say(degrees: np.ndarray) -> np.ndarray:
    """What a person who holds this many items adds to a product of two of them."""
    return 1 / np.log2(1.0 + np.maximum(degrees, 1))
