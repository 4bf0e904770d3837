"""Completes a plan, or says why that cannot be done. It writes nothing."""

from courses.planning.completion.completing import complete
from courses.planning.completion.liking import LIKING, liking_of
from courses.planning.completion.results import Completion, Impossible

__all__ = ["LIKING", "Completion", "Impossible", "complete", "liking_of"]
