"""What everyone's taggings say: association rules, a text classifier, and counts."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

import numpy as np

from .taggings import Table, Taggings, distinct_rows, pair_counts
from .wording import phrase_id, term_ids, terms_of

ROW = 30  # the entries that are kept for each item, tag and term
MIN_SUPPORT = 2
# Confidence is support / (items with the premise + this), so that 2 of 2 is not certainty.
DOUBT = 2
# Rules and the classifier learn from this many items at most: those with the most taggers.
MOST_ITEMS = 50_000
POPULAR, FACTORS = 25, 48


class Sources(NamedTuple):
    """What is known beside the taggings."""

    texts: Mapping[int, str] = {}  # by item
    names: Mapping[int, str] = {}  # by tag
    # The people and the items of memberships or likes, as parallel ids.
    holders: tuple[np.ndarray, np.ndarray] = (np.empty(0, np.int64), np.empty(0, np.int64))


class Knowledge(NamedTuple):
    item_tags: Table  # how many people gave the item the tag
    rules: Table  # premise → tag, with its confidence
    term_tags: Table  # term → tag, likewise
    phrase_tags: Table  # the tags that a phrase spells
    tags: np.ndarray
    tag_items: np.ndarray
    tag_people: np.ndarray
    tag_studied: np.ndarray  # the items that carry it, of those that the rules were mined from
    tag_rarities: np.ndarray
    popular: np.ndarray
    items: np.ndarray
    audiences: np.ndarray  # by item: a vector of length 1, alike where the same people chose them

    @classmethod
    def fit(cls, taggings: Taggings, sources: Sources) -> Self:
        item_tags = Table.of(*pair_counts(taggings.item, taggings.tag), ROW)
        tagged, taggers = distinct_rows(taggings.item, taggings.person)
        tags, spread = distinct_rows(taggings.tag, taggings.item)
        people = distinct_rows(taggings.tag, taggings.person)[1]
        rarities = np.log1p(len(tagged) / spread)

        studied = tagged[np.argsort(-taggers, kind="stable")[:MOST_ITEMS]]
        rows, carried, _ = item_tags.entries(studied)
        terms = [term_ids(sources.texts.get(item, "")) for item in studied.tolist()]
        term_rows = np.arange(len(terms)).repeat([len(each) for each in terms])
        flat = np.array([term for each in terms for term in each], np.int64)
        seen = np.bincount(tags.searchsorted(carried), minlength=len(tags))
        items, audiences = _audiences(taggings, sources.holders)
        return cls(
            item_tags,
            _rules(rows, carried, rows, carried),
            _rules(term_rows, flat, rows, carried),
            _spellings(tags, sources.names),
            tags,
            spread,
            people,
            seen,
            rarities.astype(np.float32),
            tags[np.argsort(-people, kind="stable")[:POPULAR]],
            items,
            audiences,
        )

    def arrays(self) -> dict[str, np.ndarray]:
        found: dict[str, np.ndarray] = {}
        for name, held in self._asdict().items():
            if isinstance(held, Table):
                found |= {f"{name}.{field}": array for field, array in held._asdict().items()}
            else:
                found[name] = held
        return found

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> Self:
        held: list[Any] = [
            arrays[name] if name in arrays else Table.stored(arrays, name) for name in cls._fields
        ]
        return cls(*held)

    @classmethod
    def unfitted(cls, popular: Mapping[int, int]) -> Self:
        """From nothing but the commonest tags, each with its number of items."""
        ids, values = np.empty(0, np.int64), np.empty(0, np.float32)
        table, tags = Table.of(ids, ids, values, ROW), np.array(sorted(popular), np.int64)
        counts = np.array([popular[tag] for tag in tags.tolist()])
        by_tag = tags, counts, counts, counts, np.ones(len(tags))
        return cls(table, table, table, table, *by_tag, tags, ids, values.reshape(0, 1))


def _rules(
    premise_rows: np.ndarray, premises: np.ndarray, tag_rows: np.ndarray, tags: np.ndarray
) -> Table:
    """premise → tag, from what each item (a row) has of both."""
    from scipy import sparse

    height = max(premise_rows.max(initial=0), tag_rows.max(initial=0)) + 1

    def matrix(rows: np.ndarray, ids: np.ndarray) -> tuple[Any, np.ndarray, np.ndarray]:
        distinct, columns, counts = np.unique(ids, return_inverse=True, return_counts=True)
        frequent = (counts >= MIN_SUPPORT)[columns]
        entries = np.ones(frequent.sum(), np.float32), (rows[frequent], columns[frequent])
        return sparse.csr_array(entries, shape=(height, len(distinct))), distinct, counts

    left, premise_ids, counts = matrix(premise_rows, premises)
    right, tag_ids, _ = matrix(tag_rows, tags)
    support = (left.T @ right).tocoo()
    premise, tag = premise_ids[support.row], tag_ids[support.col]
    kept = (support.data >= MIN_SUPPORT) & (premise != tag)
    confidence = support.data / (counts[support.row] + DOUBT)
    return Table.of(premise[kept], tag[kept], confidence[kept], ROW)


def _spellings(tags: np.ndarray, names: Mapping[int, str]) -> Table:
    spelled = [(phrase_id(t), tag) for tag in tags.tolist() if (t := terms_of(names.get(tag, "")))]
    phrases, tagged = np.array(spelled, np.int64).reshape(-1, 2).T
    return Table.of(phrases, tagged, np.ones(len(tagged)), ROW)


def _audiences(
    taggings: Taggings, holders: tuple[np.ndarray, np.ndarray]
) -> tuple[np.ndarray, np.ndarray]:
    """The items' leading singular vectors in the matrix of who tagged or holds them."""
    from scipy import sparse
    from sklearn.utils.extmath import randomized_svd
    from threadpoolctl import threadpool_limits

    item, person, _ = pair_counts(
        np.append(taggings.item, holders[1]), np.append(taggings.person, holders[0])
    )
    items, rows, sizes = np.unique(item, return_inverse=True, return_counts=True)
    people, columns, degrees = np.unique(person, return_inverse=True, return_counts=True)
    if min(len(items), len(people)) < 2:
        return items, np.zeros((len(items), 1), np.float32)
    weights = (sizes[rows] ** -0.25 * degrees[columns] ** -0.5).astype(np.float32)
    matrix = sparse.csr_array((weights, (rows, columns)))
    with threadpool_limits(1):
        left, values, _ = randomized_svd(
            matrix, min(FACTORS, *matrix.shape), n_iter=3, random_state=0
        )
    vectors = left * values
    return items, vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-9)
