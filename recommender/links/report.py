"""How well each measure finds the answers, and which seeds it finds hard."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from recommender.algorithms import MEASURES
from recommender.algorithms.evaluation import answers as scoring
from recommender.builds.links import ends, links_part
from recommender.builds.published import serving
from recommender.builds.related import RELATED, position_of
from recommender.builds.store import Published
from recommender.links.answering import seeds_of
from recommender.links.keys import Key, answer_keys
from recommender.models import ANONYMOUS, Domain, Item, Viewer
from recommender.models.domain import require_staff
from recommender.serving import Query, recommend
from recommender.serving.query import LINK_MEASURES
from recommender.serving.scorers import COMPUTED

DEPTH = 100
PREDICTORS = {
    "links": ("in_links", "out_links", "ratio"),
    "answers": ("reviewers", "answers", "distinct_answers"),
}
FACTS = (*PREDICTORS["links"], *PREDICTORS["answers"], "consensus")


class Result(NamedTuple):
    measure: str
    average_precision: float
    # The precision at recall 0, 0.1 and so on.
    curve: list[float]


class Judged(NamedTuple):
    seed: str
    title: str
    in_links: int
    out_links: int
    # In-links to out-links, of which none counts as one.
    ratio: float
    reviewers: int
    answers: int
    distinct_answers: int
    consensus: float | None
    results: list[Result]


class Explanation(NamedTuple):
    """Of a measure's average precision, by one set of PREDICTORS."""

    measure: str
    on: str
    fit: scoring.Regression | None


class Report(NamedTuple):
    # Means over the seeds, for each measure that has anything built to go on.
    results: list[Result]
    seeds: list[Judged]
    regressions: list[Explanation]

    def table(self) -> tuple[list[str], Iterator[list[Any]]]:
        """A header, and a row for each seed and measure."""
        levels = [f"precision_at_recall_{recall:.1f}" for recall in scoring.RECALLS]
        rows = (
            [seed.seed, *(getattr(seed, name) for name in FACTS), *result[:2], *result.curve]
            for seed in self.seeds
            for result in seed.results
        )
        return ["seed", *FACTS, "measure", "average_precision", *levels], rows


def report(actor: Viewer, domain: Domain) -> Report:
    """Lists are those that a visitor would get, without pins and fallbacks."""
    require_staff(actor)
    keys, links, related = answer_keys(domain), links_part(domain.key), serving(domain.key, RELATED)
    seeds = [seed for seed in seeds_of(domain) if seed.pk in keys]
    if not seeds:
        return Report([], [], [])
    measures = [*(LINK_MEASURES if links else ())]
    measures += MEASURES if related and related.details["memberships"] else ()
    results = [list(_results(domain, seeds, keys, measure)) for measure in measures]
    judged = [
        _judged(seed, keys[seed.pk], links, [column[row] for column in results])
        for row, seed in enumerate(seeds)
    ]
    return Report(
        [_mean(column) for column in results],
        judged,
        [_explained(judged, column, on) for column in results for on in PREDICTORS],
    )


def _results(
    domain: Domain, seeds: list[Item], keys: dict[int, Key], measure: str
) -> Iterator[Result]:
    asked = [seed.key for seed in seeds]
    for listing in recommend(Query(domain.key, ANONYMOUS, asked, measure, limit=DEPTH, pins=False)):
        ranked = [card.item["id"] for card in listing.cards if card.source == COMPUTED]
        pair = ranked, keys[listing.subject.id].votes
        yield Result(measure, scoring.average_precision(*pair), scoring.precision_curve(*pair))


def _judged(seed: Item, key: Key, links: Published | None, results: list[Result]) -> Judged:
    inward = outward = 0
    if links and (at := position_of(links.arrays["items"], seed.pk)) is not None:
        inward, outward = len(ends(links, "in", at)), len(ends(links, "out", at))
    of_links = inward, outward, inward / max(outward, 1)
    of_key = key.reviewers, key.votes.total(), len(key.votes)
    return Judged(seed.key, seed.title, *of_links, *of_key, key.consensus, results)


def _mean(results: list[Result]) -> Result:
    measures, precisions, curves = zip(*results, strict=True)
    return Result(measures[0], float(np.mean(precisions)), np.mean(curves, axis=0).tolist())


def _explained(seeds: list[Judged], results: list[Result], on: str) -> Explanation:
    predictors = np.array([[getattr(seed, name) for name in PREDICTORS[on]] for seed in seeds])
    outcomes = np.array([result.average_precision for result in results])
    return Explanation(results[0].measure, on, scoring.regression(predictors, outcomes))
