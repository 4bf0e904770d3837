"""A course as a line of a list, from the domain's card columns."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from django.utils.html import format_html_join
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from courses.catalogue import codes
from courses.catalogue.filtering import other_codes
from courses.catalogue.models.course import page_of


def from_items(items: Iterable[Mapping[str, Any]], sought: str = "") -> list[dict[str, Any]]:
    """What templates/courses/lines.html shows. A code that starts with `sought` leads."""
    cards, language = [dict(item) for item in items], get_language()
    others = other_codes([card["id"] for card in cards]) if cards else {}
    for card in cards:
        card["url"] = page_of(card["slug"])
        card["code"], *card["also"] = sorted(
            [card["key"], *others.get(card["id"], ())],
            key=lambda code: not (card["id"] in others and _starts(code, sought)),
        )
        card["credits"] = credits_of(card["least_credits"], card["most_credits"], language)
        card["figures"] = _figures(card["stars"], card["hours"], card["gpa"], language)
    return cards


def _starts(code: str, sought: str) -> bool:
    """CS starts CS 225, but not CSE 225."""
    key = codes.key_of(sought)
    if any(map(str.isdigit, key)):
        return codes.key_of(code).startswith(key)
    return codes.key_of(codes.parse(code).subject) == key


@lru_cache(maxsize=256)
def credits_of(least: float | None, most: float | None, language: str) -> str:
    if least is None or most is None:
        return ""
    amount = f"{least:g}" if least == most else f"{least:g}–{most:g}"
    return ngettext("%s credit", "%s credits", 1 if most == 1 else 2) % amount


@lru_cache(maxsize=4096)
def _figures(stars: float | None, hours: float | None, gpa: float | None, language: str) -> str:
    """As HTML: in a template, this loop was half of a list's time."""
    figures = (
        (stars, "{:.1f}", _("stars")),
        (hours, "{:.0f}", _("h a week")),
        (gpa, "{:.2f}", _("GPA")),
    )
    known = ((form.format(value), unit) for value, form, unit in figures if value is not None)
    return format_html_join("", "<span><b>{}</b> {}</span>", known)
