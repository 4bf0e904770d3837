from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.apps import AppConfig
from django.utils.module_loading import import_string


class AdviceConfig(AppConfig):
    name = "courses.advice"

    def ready(self) -> None:
        from commons.accounts.personal_data import HOLDINGS
        from courses.advice import personal_data, relations
        from courses.catalogue.models import CATALOGUE
        from courses.planning.completion.liking import LIKING
        from recommender.flexrecs.relations import expose
        from recommender.serving.filters import SCREENS
        from recommender.serving.personal import FALLBACKS

        expose(CATALOGUE, relations.RELATIONS, Path(__file__).parent / "workflows")
        SCREENS[CATALOGUE] = _when_needed("screening.screens")
        FALLBACKS[CATALOGUE] = _when_needed("fallbacks.fallbacks")
        LIKING.append(_when_needed("liking.liking"))
        HOLDINGS.append(personal_data.HOLDING)


def _when_needed(name: str) -> Callable[..., Any]:
    """The planner loads with the first list, and not with every command."""
    return lambda *arguments: import_string(f"courses.advice.{name}")(*arguments)
