"""Finding and opening the part that serves."""

import logging
from typing import Any

from django.db.models import QuerySet

from recommender.builds import store
from recommender.builds.parts import Recipe
from recommender.builds.store import Published
from recommender.models import Part
from recommender.sql import compiled

log = logging.getLogger(__name__)

# By catalogue and name, and then by folder.
_opened: dict[tuple[str, str], dict[Any, Published]] = {}


def servable(catalogue: str, name: str, format: int) -> QuerySet[Part]:
    """The published parts of that name that this release can read, newest first."""
    return Part.objects.filter(
        build__catalogue__key=catalogue, name=name, format=format, state=Part.State.PUBLISHED
    ).order_by("-build")


@compiled
def _folders(name: str, format: int, *, catalogue: str) -> QuerySet[Any, Any]:
    return servable(catalogue, name, format).values_list("build", "folder")


def serving(catalogue: str, recipe: Recipe, build: int | None = None) -> Published | None:
    """The newest part whose files open, or that of `build` for as long as it is kept."""
    folders = _folders(recipe.name, recipe.format, catalogue=catalogue)
    # What has been pruned is let go, so that its memory and its deleted files are freed.
    earlier = _opened.get((catalogue, recipe.name), {})
    opened = {folder: earlier[folder] for _build, folder in folders if folder in earlier}
    _opened[catalogue, recipe.name] = opened
    for number, folder in sorted(folders, key=lambda row: row[0] != build):
        try:
            if folder not in opened:
                part = Part.objects.get(folder=folder, state=Part.State.PUBLISHED)
                opened[folder] = store.load(part)
            return opened[folder]
        except (OSError, ValueError, EOFError, Part.DoesNotExist) as error:
            log.warning("Build %d of %s does not open: %s", number, catalogue, error)
    return None


def opened(catalogue: str, recipe: Recipe, folder: Any) -> Published | None:
    """`serving` without its query, for a caller that has read the newest folder in its own."""
    return _opened.get((catalogue, recipe.name), {}).get(folder) or serving(catalogue, recipe)
