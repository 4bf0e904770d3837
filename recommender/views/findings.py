"""An evaluation's rows, arranged for reading: sections of charts, each section with its table."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext_lazy as _

from recommender.algorithms.evaluation.trial import COLD_ITEM, COLD_PERSON
from recommender.evaluation.measuring import RATING_ERRORS
from recommender.views.charts import Figure, chart

METRICS = {
    "ndcg": (_("nDCG"), _("How near the top the hidden items came. A perfect list scores 1.")),
    "precision": (_("Precision"), _("The share of a list that was among the hidden items.")),
    "recall": (_("Recall"), _("The share of a person’s hidden items that their list found.")),
    "map": (_("MAP"), _("Precision at each hit, averaged, so that early hits count more.")),
    "rmse": (
        _("RMSE"),
        _("The error in points, with large misses counting more. Lower is better."),
    ),
    "mae": (_("MAE"), _("The average error, in points of the scale. Lower is better.")),
    "coverage": (_("Coverage"), _("The share of the catalogue that is in anyone’s list.")),
    "novelty": (
        _("Novelty"),
        _("How little known the items are. Each extra point is half as well known."),
    ),
    "popularity_bias": (
        _("Popularity bias"),
        _("Above 1, lists are more mainstream than the people who get them."),
    ),
}
_LISTS = ("ndcg", "precision", "recall", "map")
_CHARTED_WHEN_COLD = ("ndcg", "recall", "rmse")
# The heading, a line about it, the prefix of its metrics, and their names.
SECTIONS = [
    (
        _("Lists"),
        _("Did each person’s top %(k)d hold what was hidden? Higher is better."),
        "",
        _LISTS,
    ),
    (
        _("Predicted ratings"),
        _("How far were predictions from the hidden ratings?"),
        "",
        RATING_ERRORS,
    ),
    (
        _("What the lists are like"),
        _("Whether or not they were right."),
        "",
        ("coverage", "novelty", "popularity_bias"),
    ),
    (
        _("Newcomers"),
        _("Only people with at most %(person)d signals to learn from."),
        "cold_people_",
        (*_LISTS, *RATING_ERRORS),
    ),
    (
        _("Little-known items"),
        _("Only items with at most %(item)d signals to learn from."),
        "cold_items_",
        (*_LISTS, *RATING_ERRORS),
    ),
]


def sections(rows: Sequence[Sequence[Any]], k: int) -> list[dict[str, Any]]:
    """Those that have anything to show."""
    figures: dict[str, dict[str, Figure]] = defaultdict(dict)
    for method, metric, value, low, high in rows:
        figures[metric.partition("@")[0]][method] = Figure(method, value, (low, high))
    found = []
    for heading, about, prefix, names in SECTIONS:
        columns = {name: figures[prefix + name] for name in names if prefix + name in figures}
        methods = dict.fromkeys(method for column in columns.values() for method in column)
        charts = [
            (*METRICS[name], chart(column.values(), from_zero=name not in RATING_ERRORS))
            for name, column in columns.items()
            if not prefix or name in _CHARTED_WHEN_COLD
        ]
        section = {
            "heading": heading,
            "about": about % {"k": k, "person": COLD_PERSON, "item": COLD_ITEM},
            "charts": charts,
            "columns": [METRICS[name][0] for name in columns],
            "table": [(m, [column.get(m) for column in columns.values()]) for m in methods],
        }
        found += [section] if columns else []
    return found
