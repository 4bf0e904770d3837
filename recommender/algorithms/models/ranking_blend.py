"""The blend that `auto` ranks with."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, cast

import numpy as np

from .base import NO_EVIDENCE, Because, Histories
from .blend import Blend
from .content import Content
from .inputs import Matrix, Side, entry_rows, with_values
from .network import ABSENT, Network, chances
from .shortlists import SHORTLIST, Context, Votes, features

RANKING_METRIC = "ndcg@10"
FALLBACK = 0.15  # the weight of groups and popularity, for a history that says nothing
TIE_BREAK = 1e-3  # and for any other
LEAST_MATCH = 0.1  # a cosine with chosen words is not scaled up by more than its inverse


class Blended(NamedTuple):
    """The scores of a batch, and the parts that explain them."""

    scores: np.ndarray
    votes: Votes
    is_personal: np.ndarray  # by row: whether any member but `stereotype` has evidence
    shortlist: np.ndarray | None  # the items that the network reordered
    learned: np.ndarray  # the scores before cold items and chosen words are favoured
    cold: np.ndarray  # the scores after the first of those


class RankingBlend(Blend):
    """In four steps, on a scale where a person's best items score about 1.

    1. The members' scores, each scaled by its best, are averaged with the tuned weights. Groups and
       popularity break ties, and stand in when the history gives no evidence.
    2. If one was learned, a network reorders the best hundred.
    3. An item with n people gains cold · cosine / (1 + n)², from its content alone.
    4. A match m, from −1 to 1, with the words that the person chose adds
       m · (|score| + 1 / √(1 + h)) for a history of h items.
    """

    def __init__(self, tuning: Mapping[str, Any]) -> None:
        super().__init__(tuning)
        self._network = Network.from_json(tuning["network"]) if tuning["network"] else None

    def score_documents(
        self, history: Any, documents: Sequence[tuple[str, str]]
    ) -> tuple[np.ndarray, list[Because]]:
        """For items that are newer than the fit, on the same scale as `score`."""
        history, content = self._one(history), cast(Content, self.members["content"])
        scores, reasons = content.score_documents(history, documents)
        scores *= self.tuning["cold"]
        if history.words and history.words[0]:
            chosen = _words_alone(history)
            matches = content.score_documents(chosen, documents)[0]
            scores = _steered(scores[None], matches[None], content._score(chosen), history)[0]
        return scores, reasons

    def _fit(self, matrix: Matrix, side: Side) -> None:
        super()._fit(matrix, side)
        counts = np.bincount(matrix.indices, minlength=self.item_count)
        self.fitted.update(Context.of(matrix)._asdict(), fading=(1 + counts).astype("f4") ** -2)

    def _score(self, histories: Histories) -> np.ndarray:
        if histories.matrix.shape[0] == 1:
            return self._blended_one(histories).scores.copy()
        return self._blended(histories).scores

    def _explain(self, history: Histories, items: np.ndarray) -> list[Because]:
        """The member with the largest share of each score gives the reason."""
        names, shares = self._shares(history, items)
        reasons, waiting = [NO_EVIDENCE] * len(items), np.arange(len(items))
        while len(waiting := waiting[shares[waiting].max(axis=1) > 0]):
            leaders = shares[waiting].argmax(axis=1)
            for leader in set(leaders.tolist()):
                at = waiting[leaders == leader]
                found = self.members[names[leader]]._explain(history, items[at])
                for position, because in zip(at.tolist(), found, strict=True):
                    reasons[position] = because
            shares[waiting, leaders] = 0
            waiting = waiting[[reasons[at] == NO_EVIDENCE for at in waiting.tolist()]]
        return reasons

    def _similarity(self, items: np.ndarray) -> np.ndarray:
        return np.maximum(*(self.members[name]._similarity(items) for name in ("als", "content")))

    def _blended(self, histories: Histories) -> Blended:
        voters = dict.fromkeys([*self._weights, "stereotype", *["content"] * self._has_words])
        votes = Votes.of(((name, self.members[name]) for name in voters), histories)
        personal = [votes.units[name] for name in self._weights if name != "stereotype"]
        is_personal = np.any(personal, axis=0)
        scores = votes.mixed(self._weights)
        scores *= is_personal
        scores += votes.scores["stereotype"] * (votes.units["stereotype"] * _prior(is_personal))
        shortlist = self._reorder(scores, votes, histories.matrix, is_personal)
        learned = cold = scores
        if self._has_words:
            weights = np.where(is_personal, self.fitted["fading"], 1) * self.tuning["cold"]
            scores = cold = learned + votes.scores["content"] * weights
            if histories.words and any(histories.words):
                matches = self.members["content"]._score(_words_alone(histories))
                scores = _steered(cold, matches, matches, histories)
        return Blended(scores, votes, is_personal, shortlist, learned, cold)

    def _reorder(
        self, scores: np.ndarray, votes: Votes, matrix: Matrix, is_personal: np.ndarray
    ) -> np.ndarray | None:
        """Give the best items their chances by the network, on top of the last one's score."""
        if self._network is None or not scores.size or not is_personal.any():
            return None
        held, rows = (entry_rows(matrix), matrix.indices), np.arange(len(scores))[:, None]
        scores[held] = -np.inf
        first = max(self.item_count - SHORTLIST, 0)
        items = np.argpartition(scores, first, axis=1)[:, first:]
        before = scores[rows, items]
        logits = self._logits(votes.at(items, self._weights), matrix, items)
        found = chances(np.where(before > -np.inf, logits, ABSENT))
        found *= 2 / np.vecdot(found**2, found**2)[:, None] ** 0.25
        floor = before.min(axis=1, keepdims=True).clip(min=0)
        scores[rows, items] = np.where(is_personal, floor + found, before)
        scores[held] = 0
        return items

    def _logits(self, votes: np.ndarray, matrix: Matrix, items: np.ndarray) -> np.ndarray:
        context = Context(*(self.fitted[name] for name in Context._fields)).around(matrix, items)
        context = np.broadcast_to(context, (*votes.shape[:-1], context.shape[-1]))
        return cast(Network, self._network)(features(votes, context))

    def _shares(self, history: Histories, items: np.ndarray) -> tuple[list[str], np.ndarray]:
        """The members, and (items, members): how much of each score is owed to each."""
        blended = self._blended_one(history)
        names, count = list(blended.votes.scores), len(self._weights)
        votes = blended.votes.at(items[None], names)[0]
        shares, prior = np.zeros((len(items), len(names) + 1)), names.index("stereotype")
        shares[:, :count] = votes[:, :count] * list(self._weights.values()) * blended.is_personal
        shares[:, prior] += votes[:, prior] * _prior(blended.is_personal)[0]
        if blended.shortlist is not None:
            listed = (items[:, None] == blended.shortlist).any(axis=1).nonzero()[0]
            owed, left = self._network_shares(votes[listed, :count], history, items[listed])
            shares[listed, :count], shares[listed, -1] = owed, left
            shares[listed] *= blended.learned[0, items[listed], None]
        if self._has_words:
            learned, cold = blended.learned[0, items], blended.cold[0, items]
            steered = (blended.scores[0, items] - cold).clip(min=0)
            shares[:, names.index("content")] += cold - learned + steered
        return [*names, "popular"], shares

    def _network_shares(
        self, votes: np.ndarray, history: Histories, items: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """What would be left of an item's chance without any votes is owed to popularity.

        The rest goes to the member in favour whose vote would be missed most.
        """
        count = votes.shape[1]
        masks = np.concatenate([1 - np.eye(count), np.zeros((1, count)), np.ones((1, count))])
        logits = self._logits(votes * masks[:, None].astype("f4"), history.matrix, items[None])
        left = np.exp((logits[-2] - logits[-1]).clip(max=0))
        missed = np.where(votes > 0, logits[:count].T, np.inf)
        leads = (missed == missed.min(axis=1, keepdims=True)) & (votes > 0)
        return leads * (1 - left)[:, None], left

    def _blended_one(self, history: Histories) -> Blended:
        """Remembers the last, since a page explains what it has just scored."""
        key = history.matrix.indices.tolist(), history.matrix.data.tolist(), repr(history[1:])
        last = self._last[0]
        if last is None or last[0] != key:
            last = self._last[0] = key, self._blended(history)
        return last[1]

    @cached_property
    def _last(self) -> list[Any]:
        return [None]

    @cached_property
    def _has_words(self) -> bool:
        return len(self.fitted["content.text_weights"]) > 0


def _prior(is_personal: np.ndarray) -> np.ndarray:
    return np.where(is_personal, np.float32(TIE_BREAK), np.float32(FALLBACK))


def _words_alone(histories: Histories) -> Histories:
    nothing = with_values(histories.matrix, np.zeros(histories.matrix.nnz))
    return Histories(nothing, None, histories.words)


def _steered(
    scores: np.ndarray, matches: np.ndarray, all_matches: np.ndarray, histories: Histories
) -> np.ndarray:
    """The catalogue's best match counts as much as the heaviest chosen word, up to 1."""
    heaviest = [max(map(abs, (edits or {}).values()), default=0) for edits in histories.words or ()]
    best = np.abs(all_matches).max(axis=1, initial=LEAST_MATCH)
    matches = (matches * (np.minimum(heaviest, 1) / best)[:, None]).clip(-1, 1)
    pull = (1.0 + np.diff(histories.matrix.indptr))[:, None] ** -0.5
    return (scores + matches * (np.abs(scores) + pull)).astype(np.float32)
