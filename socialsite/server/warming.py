"""Does at start-up what would otherwise slow the first requests down."""

from importlib import import_module
from pathlib import Path

from django.template import engines
from django.urls import reverse

from recommender.algorithms import MODELS
from recommender.builds import copies, fetching, store


def warm_up() -> None:
    fetching.hurry()
    if not store.is_local():
        copies.keep_sweeping()
    reverse("home")  # imports every view, and compiles every route
    import_module("scipy.sparse")
    list(MODELS.values())
    engine = engines["django"]
    for folder in map(Path, engine.dirs):
        for template in folder.rglob("*.html"):
            engine.get_template(template.relative_to(folder).as_posix())
