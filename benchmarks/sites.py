"""Generated sites, made through the product's own commands."""

import csv
import os
import subprocess
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from .generate import Size, memberships

if TYPE_CHECKING:
    from commons.accounts.models import User

CATEGORIES = 30
LANGUAGES = ["en"] * 7 + ["es", "de", "pt"]
VOCABULARY = 5000
_LETTERS = np.random.default_rng(1).choice(list("abcdefghiklmnoprstuv"), (VOCABULARY, 7))
# The commonest first.
WORDS = ["".join(letters) for letters in _LETTERS.tolist()]


@dataclass(frozen=True)
class Site:
    folder: Path

    @property
    def environment(self) -> dict[str, str]:
        """Always SQLite in this folder, so that a benchmark cannot touch a real site."""
        ours = ("SOCIALSITE_", "DATABASE_URL", "CELERY_", "EMAIL_URL")
        others = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        return {**others, "SOCIALSITE_DATA_DIR": str(self.folder)}

    def command(self, *arguments: object) -> str:
        program = Path(sys.executable).with_name("socialsite")
        return subprocess.check_output(
            [program, *map(str, arguments)], env=self.environment, text=True
        )

    def set_up_here(self) -> None:
        """Make this process one of the site's."""
        import django

        environment = {**self.environment, "DJANGO_SETTINGS_MODULE": "socialsite.settings"}
        os.environ.clear()
        os.environ.update(environment)
        django.setup()


def account(key: str) -> "User":
    """Of the person with that key, in a process that is set up as the site's."""
    from commons.accounts.models import User
    from recommender.models import SITE_REALM, Person

    person, _new = Person.objects.get_or_create(realm=SITE_REALM, key=key)
    return User.objects.get_or_create(username="benchmark", person=person)[0]


def slipped(word: str) -> str:
    """With a wrong letter in the middle, which no generated word has."""
    return f"{word[:3]}x{word[4:]}"


def common_words(rng: np.random.Generator, texts: int, length: int) -> list[list[str]]:
    frequency = 1 / np.arange(10, VOCABULARY + 10)
    return list(rng.choice(WORDS, (texts, length), p=frequency / frequency.sum()).tolist())


def generated_site(folder: Path, size: str | Size, *rebuild_options: str) -> Site:
    """Its files stay in the folder as communities.csv and memberships.csv."""
    site = Site(folder)
    site.command("migrate")
    matrix = memberships(size)
    write_rows(folder / "communities.csv", _communities(matrix.shape[1]))
    people, items = matrix.nonzero()
    joins = zip(map("u{}".format, people.tolist()), map("c{}".format, items.tolist()), strict=True)
    write_rows(folder / "memberships.csv", [("user", "item")], joins)
    for kind in ("communities", "memberships"):
        site.command("import_file", kind, folder / f"{kind}.csv")
    site.command("rebuild", *rebuild_options)
    return site


def _communities(count: int) -> Iterable[Sequence[str]]:
    texts = common_words(np.random.default_rng(0), count, 15)
    yield "item", "title", "description", "category", "language"
    for item, text in enumerate(texts):
        category, language = f"Topic {item % CATEGORIES}", LANGUAGES[item // 7 % len(LANGUAGES)]
        yield f"c{item}", " ".join(text[:3]).title(), " ".join(text[3:]), category, language


def write_rows(path: Path, *parts: Iterable[Sequence[str]]) -> None:
    with path.open("w", newline="") as file:
        for rows in parts:
            csv.writer(file).writerows(rows)
