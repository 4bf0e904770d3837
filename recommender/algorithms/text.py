"""Similar texts, by the cosine of TF-IDF vectors."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import count
from typing import Any, NamedTuple, Self

import numpy as np

from . import checks, ragged, words

TITLE_WEIGHT = 10  # a word in the title counts as this many in the text, before `_emphasis`
LEAST_COSINE = 0.2
COMMON_SHARE = 0.05
TERM_TYPE = "S32"  # terms are compared by this many bytes of UTF-8
UNKNOWN = -1


class Postings(NamedTuple):
    text_terms: np.ndarray  # ascending
    text_rarities: np.ndarray  # by term; 0 for a common one
    text_starts: np.ndarray  # by term, into text_documents and text_weights
    text_documents: np.ndarray  # ascending within a term
    text_weights: np.ndarray  # each document's vector has length 1
    text_count: np.ndarray  # the number of documents, as the only element


class Vector(NamedTuple):
    """Parallel, with an element for each term of one document."""

    terms: np.ndarray
    spellings: list[str]
    rows: np.ndarray  # into `text_terms`, or UNKNOWN
    weights: np.ndarray  # of length 1; 0 for a common term


class TextIndex:
    """Documents are (title, text) pairs, known by their position. Only `fit` needs SciPy."""

    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self._arrays = arrays
        # A list asks for the similar documents, and then for the words that they share.
        self._matches = lru_cache(maxsize=1)(self._find_matches)

    @classmethod
    def fit(cls, documents: Sequence[tuple[str, str]]) -> Self:
        return cls(postings_of(documents, COMMON_SHARE)[0]._asdict())

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> Self:
        """From what `arrays` returned. They are looked up when first needed, and never written."""
        return cls(arrays)

    def arrays(self) -> dict[str, np.ndarray]:
        return self._postings._asdict()

    def similar(self, title: str, text: str) -> tuple[np.ndarray, np.ndarray]:
        """The documents that are similar enough to show, and their cosines.

        Best first, then by position. A query that is one of the documents finds itself.
        """
        matches = self._matches(title, text)
        if not matches:
            return np.empty(0, np.int32), np.empty(0, np.float32)
        _, holders, products = zip(*matches, strict=True)
        documents, sums = ragged.totals(np.concatenate(holders), np.concatenate(products))
        enough = (sums >= LEAST_COSINE).nonzero()[0]
        documents, cosines = documents[enough], np.minimum(sums[enough], 1).astype(np.float32)
        order = ragged.best_first(cosines)
        return documents[order], cosines[order]

    def shared_words(self, title: str, text: str, documents: Sequence[int]) -> list[list[str]]:
        """For each document, the query's one or two words that add most to their cosine."""
        wanted = checks.indices("documents", documents, self._postings.text_count[0])
        matches = self._matches(title, text)
        shares = np.zeros((len(wanted), len(matches)))
        for column, (_, holders, products) in enumerate(matches):
            at = holders.searchsorted(wanted)
            found = holders.take(at, mode="clip") == wanted
            shares[found, column] = products[at[found]]
        best = np.argsort(-shares, axis=1, kind="stable")[:, :2].tolist()
        return [
            [matches[column][0] for column in columns if row[column]]
            for row, columns in zip(shares.tolist(), best, strict=True)
        ]

    def _find_matches(self, title: str, text: str) -> list[tuple[str, np.ndarray, np.ndarray]]:
        """Each telling word of a query, the documents that have it, and what it adds for each."""
        index = self._postings
        query = vector_of(index, title, text)
        matches = []
        for _, spelling, row, weight in zip(*query, strict=True):
            if row != UNKNOWN and weight > 0:
                span = slice(index.text_starts[row], index.text_starts[row + 1])
                products = index.text_weights[span] * weight
                matches.append((spelling, index.text_documents[span], products))
        return matches

    @cached_property
    def _postings(self) -> Postings:
        return Postings(*(ragged.read_only(self._arrays[name]) for name in Postings._fields))


def postings_of(
    documents: Sequence[tuple[str, str]], common_share: float
) -> tuple[Postings, list[str]]:
    """The documents' vectors by term, and how each term was first spelled."""
    terms, spellings, counts = _term_counts(documents)
    total, spread = len(documents), np.diff(counts.indptr)
    rarities = np.where(spread > _most_documents(total, common_share), 0, _rarity(spread, total))
    counts.data = _emphasis(counts.data) * rarities.repeat(spread)
    counts.eliminate_zeros()
    norms = np.sqrt(np.bincount(counts.indices, counts.data**2))
    postings = Postings(
        terms,
        rarities,
        counts.indptr,
        counts.indices.astype(np.int32),
        (counts.data / norms[counts.indices]).astype(np.float32),
        np.array([total]),
    )
    return postings, spellings


def vector_of(index: Postings, title: str, text: str) -> Vector:
    """Any document's vector, with the rarities of the indexed ones."""
    counts: dict[str, int] = defaultdict(int)
    spellings: dict[str, str] = {}
    for part, weight in ((title, TITLE_WEIGHT), (text, 1)):
        for chunk in part.split():
            for term, spelling in words.terms(chunk):
                counts[term] += weight
                spellings.setdefault(term, spelling)
    terms = _encoded(counts)
    rows = index.text_terms.searchsorted(terms)
    known = rows < index.text_terms.searchsorted(terms, side="right")
    # An unknown word matches nothing, but the document is still partly about it.
    rarities = np.full(len(terms), _rarity(1, index.text_count[0]))
    rarities[known] = index.text_rarities[rows[known]]
    weights = _emphasis(np.array(list(counts.values()))) * rarities
    weights /= np.sqrt((weights**2).sum()) or 1
    return Vector(terms, list(spellings.values()), np.where(known, rows, UNKNOWN), weights)


def _most_documents(total: int, share: float) -> float:
    """A word in more documents than this says where the catalogue is, not what an item is about.

    The share is larger in a small catalogue, where a few items on one topic are a large part of it.
    """
    return max(2, total**0.5, share * total)


def _rarity(spread: Any, total: int) -> Any:
    """A word of one document is no rarer than a word of two, or it would drown a tiny catalogue."""
    return np.log1p(total / np.maximum(spread, 2))


def _emphasis(counts: np.ndarray) -> np.ndarray:
    return 1 + np.log(counts, dtype=np.float64)


def _encoded(terms: Iterable[str]) -> np.ndarray:
    return np.array([term.encode() for term in terms], TERM_TYPE)


def _term_counts(documents: Sequence[tuple[str, str]]) -> tuple[np.ndarray, list[str], Any]:
    """The terms, their spellings, and their counts as CSR: a row per term, a column per document.

    Texts are only split at spaces. Finding terms is slower, so is done once per distinct chunk.
    """
    from scipy import sparse

    chunks: dict[str, int] = defaultdict(count().__next__)
    used: list[int] = []
    starts = [0]
    for title, text in documents:
        for part in title, text:
            used += map(chunks.__getitem__, part.split())
            starts.append(len(used))
    weights = np.tile(np.array([TITLE_WEIGHT, 1], np.float32), len(documents)).repeat(
        np.diff(starts)
    )
    found = [(*word, i) for chunk, i in chunks.items() for word in words.terms(chunk)]
    terms, firsts, rows = np.unique(_encoded(term for term, _, _ in found), True, True)
    columns = np.array([i for _, _, i in found], np.intp)
    terms_by_chunk = sparse.csr_array(
        (np.ones(len(found), np.float32), (columns, rows)), shape=(len(chunks), len(terms))
    )
    chunks_by_document = sparse.csr_array(
        (weights, np.fromiter(used, np.int32, len(used)), starts[::2]),
        shape=(len(documents), len(chunks)),
    )
    spellings = [found[first][1] for first in firsts.tolist()]
    return terms, spellings, (chunks_by_document @ terms_by_chunk).T.tocsr()
