"""Finding and opening the part that serves."""

import logging
from collections import OrderedDict
from contextlib import suppress
from typing import Any

from django.db.models import QuerySet

from recommender.builds.fetching import fetched
from recommender.builds.parts import Recipe
from recommender.builds.store import Published
from recommender.models import Part
from recommender.sql import compiled

log = logging.getLogger(__name__)

# However many catalogues there are, a process keeps only so many kinds of part open.
MAX_OPEN = 500

# By catalogue and name, the latest used last, and then by folder.
_opened: OrderedDict[tuple[str, str], dict[Any, Published]] = OrderedDict()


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
    with suppress(KeyError):  # another thread is making room too
        _opened.move_to_end((catalogue, recipe.name))
        if len(_opened) > MAX_OPEN:
            _opened.popitem(last=False)
    for number, folder in sorted(folders, key=lambda row: row[0] != build):
        try:
            if folder not in opened:
                part = Part.objects.get(folder=folder, state=Part.State.PUBLISHED)
                if (arrived := fetched(part)) is None:
                    continue
                opened[folder] = arrived
            return opened[folder]
        except (OSError, ValueError, EOFError, Part.DoesNotExist) as error:
            log.warning("Build %d of %s does not open: %s", number, catalogue, error)
    return None


def opened(catalogue: str, recipe: Recipe, folder: Any) -> Published | None:
    """`serving` without its query, for a caller that has read the newest folder in its own."""
    return _opened.get((catalogue, recipe.name), {}).get(folder) or serving(catalogue, recipe)
