"""Does at start-up what would otherwise slow the first requests down."""

from pathlib import Path

from django.template import engines
from django.urls import reverse


def warm_up() -> None:
    reverse("home")  # imports every view, and compiles every route
    engine = engines["django"]
    for folder in map(Path, engine.dirs):
        for template in folder.rglob("*.html"):
            engine.get_template(template.relative_to(folder).as_posix())
