"""Reads the invented courses from catalogue.toml."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from socialsite.demo.topics import read_data

COLUMNS = ("code", "title", "description", "credits", "attributes", "offered", "term")
SEASONS = ("fall", "spring")


@dataclass(frozen=True)
class Subject:
    key: str
    major: str
    building: str
    pull: float
    rigour: float
    needs: list[str]


@dataclass(frozen=True)
class Entry:
    subject: Subject
    number: int
    title: str
    description: str
    credits: str
    attributes: list[str]
    marks: frozenset[str]

    @property
    def code(self) -> str:
        return f"{self.subject.key} {self.number}"

    @property
    def seasons(self) -> list[str]:
        return [season for season in SEASONS if season in self.marks] or list(SEASONS)

    def runs_in(self, season: str) -> bool:
        """A cross-listed course runs under its other code."""
        return season in self.seasons and not self.description.startswith("Same as")


def read_catalogue() -> list[Entry]:
    data = read_data("university/catalogue.toml")
    entries = []
    for key, table in data["subjects"].items():
        lines = table.pop("courses").splitlines()
        subject = Subject(key, **table)
        entries += [_entry(subject, line, data["attributes"]) for line in lines]
    return entries


def subjects_of(entries: Sequence[Entry]) -> list[Subject]:
    return list({each.subject.key: each.subject for each in entries}.values())


def rows(entries: Sequence[Entry], term: str) -> Iterator[Sequence[Any]]:
    for each in entries:
        offered = " and ".join(each.seasons).capitalize()
        facts = (each.credits, "; ".join(each.attributes), offered)
        blank = not each.runs_in(each.seasons[0])
        yield each.code, each.title, each.description, *(("", "", "") if blank else facts), term


def _entry(subject: Subject, line: str, attributes: dict[str, str]) -> Entry:
    number, title, description, *rest = line.split(" | ")
    marks = " ".join(rest).split()
    credits = next((mark for mark in marks if mark[0].isdigit()), "3")
    named = [attributes[mark] for mark in marks if mark in attributes]
    return Entry(subject, int(number), title, description, credits, named, frozenset(marks))
