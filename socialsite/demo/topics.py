"""Reads the demo's invented communities from communities.toml."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from django.utils.text import slugify


@dataclass(frozen=True)
class Topic:
    category: str
    pull: float
    near: list[str]


@dataclass(frozen=True)
class Listing:
    title: str
    description: str
    categories: list[str]  # its topic's comes first
    language: str
    tiny: bool
    circle: int  # numbered across all topics
    rank: int  # in its circle, where 1 is the largest

    @property
    def key(self) -> str:
        return slugify(self.title)


def read_data(name: str) -> dict[str, Any]:
    return tomllib.loads(files("socialsite.demo").joinpath(name).read_text(encoding="utf-8"))


def read_topics() -> tuple[list[Topic], list[Listing]]:
    tables = read_data("communities.toml")["topics"]
    circles = [(table["category"], text) for table in tables for text in table["circles"]]
    listings = [
        _listing(line, category, circle, rank)
        for circle, (category, text) in enumerate(circles)
        for rank, line in enumerate(text.splitlines(), start=1)
    ]
    return [Topic(table["category"], table["pull"], table["near"]) for table in tables], listings


def _listing(line: str, category: str, circle: int, rank: int) -> Listing:
    title, description, *marks = line.split(" | ")
    return Listing(
        title=title,
        description=description,
        categories=[category, *(mark[1:] for mark in marks if mark.startswith("+"))],
        language=next((mark for mark in marks if len(mark) == 2), "en"),
        tiny="tiny" in marks,
        circle=circle,
        rank=rank,
    )
