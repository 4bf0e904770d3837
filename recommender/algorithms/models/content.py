"""Items whose words are like those of a person's items, or like those that they chose."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from .. import checks, ragged, text
from .base import NO_EVIDENCE, Because, Histories, Model
from .inputs import Matrix, Side, appeal
from .tables import Table, strongest

COMMON_SHARE = 0.5  # higher than for similar texts, so that a broad category can be an interest


class Profile(NamedTuple):
    rows: np.ndarray  # terms of the fit
    weights: np.ndarray  # the strongest learned word weighs 1
    unseen: dict[bytes, tuple[str, float]]  # chosen terms that no item has: spelling and weight

    @property
    def unit(self) -> float:
        """What scales the weights to length 1."""
        squares = float(self.weights @ self.weights) + sum(w**2 for _, w in self.unseen.values())
        return squares**-0.5 if squares else 0.0


class Content(Model):
    """The cosine of an item's TF-IDF vector with the person's profile.

    The profile is the sum of the held items' vectors, cut to its strongest `words` and scaled so
    that the first weighs 1. An edit then sets a word's weight: 0 removes it, and a negative weight
    counts against an item. An edit of a phrase sets each of its words.
    """

    def __init__(self, words: int = 64, strengths: bool = False) -> None:
        self.words, self.strengths = checks.whole("words", words, least=1), strengths

    def profile(self, history: Any, count: int = 20) -> list[tuple[str, float]]:
        """One history's heaviest words, after its edits, spelled as in the documents."""
        rows, weights, unseen = self._profile_of(history)
        found = [*zip(map(self._spelling, rows), weights.tolist(), strict=True), *unseen.values()]
        return sorted(found, key=lambda pair: (-pair[1], pair[0]))[:count]

    def score_documents(
        self, history: Any, documents: Sequence[tuple[str, str]]
    ) -> tuple[np.ndarray, list[Because]]:
        """One history's scores and reasons for (title, text) pairs that were not in the fit."""
        profile = self._profile_of(history)
        terms = self._postings.text_terms[profile.rows].tolist()
        weights = dict(zip(terms, profile.weights.tolist(), strict=True))
        weights.update((term, weight) for term, (_, weight) in profile.unseen.items())
        scores, reasons = np.zeros(len(documents), np.float32), [NO_EVIDENCE] * len(documents)
        for at, document in enumerate(documents):
            vector = text.vector_of(self._postings, *document)
            shares = vector.weights * [weights.get(term, 0) for term in vector.terms.tolist()]
            scores[at] = shares.sum() * profile.unit
            if (shares > 0).any():
                reasons[at] = Because("content", label=vector.spellings[shares.argmax()])
        return scores, reasons

    def _fit(self, matrix: Matrix, side: Side) -> None:
        from scipy import sparse

        documents = [("", "")] * self.item_count if side.documents is None else side.documents
        postings, spellings = text.postings_of(documents, COMMON_SHARE)
        by_term = sparse.csr_array(
            (postings.text_weights, postings.text_documents, postings.text_starts),
            shape=(len(spellings), self.item_count),
        )
        encoded = [spelling.encode() for spelling in spellings]
        self.fitted = {
            **postings._asdict(),
            **Table.of(by_term.T.tocsr()).arrays("document"),
            "spellings": np.frombuffer(b"".join(encoded), np.uint8),
            "spelling_starts": ragged.starts_of(
                np.array([len(word) for word in encoded], np.int32)
            ),
        }

    def _score(self, histories: Histories) -> np.ndarray:
        scores = np.zeros(histories.matrix.shape, np.float32)
        if not len(self._postings.text_weights):
            return scores
        for row, profile in zip(scores, self._profiles(histories), strict=True):
            items, amounts, _ = self._by_term.entries(profile.rows, profile.weights * profile.unit)
            np.add.at(row, items, amounts)
        return scores

    def _explain(self, history: Histories, items: np.ndarray) -> list[Because]:
        profile = next(self._profiles(history))
        weights = np.zeros(len(self._postings.text_terms), np.float32)
        weights[profile.rows] = profile.weights
        terms, amounts, lengths = self._by_item.entries(items, np.ones(len(items), np.float32))
        amounts *= weights[terms]
        reasons = []
        for start, stop in pairwise(ragged.starts_of(lengths).tolist()):
            best = start + amounts[start:stop].argmax() if stop > start else None
            if best is None or amounts[best] <= 0:
                reasons.append(NO_EVIDENCE)
            else:
                reasons.append(Because("content", label=self._spelling(terms[best])))
        return reasons

    def _similarity(self, items: np.ndarray) -> np.ndarray:
        """Dense over the few terms that these items share: SciPy's set-up would cost far more."""
        terms, weights, lengths = self._by_item.entries(items, np.ones(len(items), np.float32))
        rows = np.arange(len(items)).repeat(lengths)
        _terms, which, holders = np.unique(terms, return_inverse=True, return_counts=True)
        is_shared = holders > 1
        kept, columns = is_shared[which], is_shared.cumsum() - 1
        vectors = np.zeros((len(items), is_shared.sum()), np.float32)
        vectors[rows[kept], columns[which[kept]]] = weights[kept]
        cosines = vectors @ vectors.T
        np.fill_diagonal(cosines, np.bincount(rows, weights**2, len(items)))
        return cosines

    def _profile_of(self, history: Any) -> Profile:
        return next(self._profiles(self._one(history)))

    def _profiles(self, histories: Histories) -> Iterator[Profile]:
        matrix = histories.matrix
        signals = appeal(matrix.data, self.scale, self.strengths)
        for row, (start, stop) in enumerate(pairwise(matrix.indptr.tolist())):
            terms, weights, _ = self._by_item.entries(
                matrix.indices[start:stop], signals[start:stop]
            )
            terms, weights = ragged.totals(terms, weights)
            kept = strongest(weights, self.words)
            profile = Profile(terms[kept], weights[kept] / (weights.max(initial=0) or 1), {})
            edits = histories.words[row] if histories.words else None
            yield self._edited(profile, edits) if edits else profile

    def _edited(self, profile: Profile, edits: Mapping[str, float]) -> Profile:
        weights = dict(zip(profile.rows.tolist(), profile.weights.tolist(), strict=True))
        unseen = {}
        for phrase, weight in edits.items():
            if not np.isfinite(weight):
                raise ValueError(f"The weight of {phrase!r} must be finite.")
            vector = text.vector_of(self._postings, "", phrase)
            for term, spelling, row in zip(*vector[:3], strict=True):
                if row != text.UNKNOWN:
                    weights[row] = weight
                elif weight:
                    unseen[bytes(term)] = spelling, float(weight)
        rows = [row for row, weight in weights.items() if weight]
        return Profile(np.array(rows, np.int32), np.array([weights[r] for r in rows], "f4"), unseen)

    def _spelling(self, term: int) -> str:
        starts = self.fitted["spelling_starts"]
        return self.fitted["spellings"][starts[term] : starts[term + 1]].tobytes().decode()

    @cached_property
    def _postings(self) -> text.Postings:
        return text.Postings(*(self.fitted[name] for name in text.Postings._fields))

    @cached_property
    def _by_term(self) -> Table:
        postings = self._postings
        return Table(postings.text_starts, postings.text_documents, postings.text_weights)

    @cached_property
    def _by_item(self) -> Table:
        return Table.saved_in(self.fitted, "document")
