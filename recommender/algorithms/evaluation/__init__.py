"""Offline evaluation: hide some rows, fit on the rest, and measure how well they are recovered."""

from .comparison import SPLITS, Measurement, evaluate
from .metrics import mae, ndcg, ranking_metrics, rmse
from .splits import Split, random_split, time_split

__all__ = [
    "SPLITS",
    "Measurement",
    "Split",
    "evaluate",
    "mae",
    "ndcg",
    "random_split",
    "ranking_metrics",
    "rmse",
    "time_split",
]
