"""The filters that people choose, as a query string and as menus."""

import re
from collections import defaultdict
from collections.abc import Mapping
from datetime import time
from functools import lru_cache
from itertools import combinations
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet, Value
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from rest_framework import serializers

from commons.content.menus import Menu
from courses.catalogue import filtering, terms
from courses.catalogue.models import CATALOGUE, Attribute, Course, Instructor, Section, Term
from courses.catalogue.models.offerings import DAYS
from recommender.models import Category, Item
from recommender.models.tags import MAX_TAG
from recommender.sql import compiled

MOST_INSTRUCTORS = 200
MOST_NAMES = 4
_AS_THEY_ARE = ("level", "credits", "requirement", "rating", "workload", "tag")


class Amount(serializers.FloatField):
    def to_internal_value(self, data: Any) -> float:
        value = super().to_internal_value(data)
        if not 0 <= value <= 1000:  # NaN is neither.
            self.fail("invalid")
        return value


class CourseFilters(serializers.Serializer):
    subject = serializers.CharField(required=False, max_length=100, help_text="Such as `CS`.")
    level = serializers.IntegerField(
        required=False, min_value=0, max_value=99_999, help_text="200 for the 200s."
    )
    credits = Amount(required=False, help_text="It can be taken for this many.")
    requirement = serializers.CharField(required=False, help_text="One of its attributes.")
    tag = serializers.CharField(
        required=False, allow_blank=True, max_length=MAX_TAG, help_text="One of its tags."
    )
    rating = Amount(required=False, help_text="At least this many stars.")
    workload = Amount(required=False, help_text="At most this many hours a week.")
    instructor = serializers.CharField(required=False, max_length=200, help_text="Part of a name.")
    term = serializers.CharField(required=False, max_length=200, help_text="It has sections then.")
    days = serializers.ListField(
        child=serializers.RegexField(f"^[{DAYS}]*$", allow_blank=True),
        required=False,
        help_text=f"It can be taken on these days alone, out of `{DAYS}`. "
        "Days and times are about `term`, or else the newest one.",
    )
    after = serializers.TimeField(required=False, help_text="No class starts earlier.")
    before = serializers.TimeField(required=False, help_text="No class ends later.")


def as_filters(chosen: Mapping[str, Any]) -> dict[str, Any]:
    """From validated CourseFilters to what the engine and `filtering.narrow` take."""
    filters = {name: chosen[name] for name in _AS_THEY_ARE if name in chosen}
    times = {name: _minutes(chosen[name]) for name in ("after", "before") if name in chosen}
    if days := [day for day in DAYS if day in "".join(chosen.get("days", ()))]:
        sets = (combinations(days, size) for size in range(len(days) + 1))
        filters["days"] = ["".join(some) for each in sets for some in each]
    if "term" in chosen:
        filters["term"] = _first(_term(name=terms.parse(chosen["term"]).name))
    elif times or days:
        filters["term"] = _first(_newest_term())
    if "instructor" in chosen:
        filters["instructor"] = instructors_called(chosen["instructor"])
    return filtering.quickened(filters | times) | {"category": chosen.get("subject", "")}


def instructors_called(text: str) -> list[int]:
    """Those whose name holds every word. A whole name leaves out longer ones that hold it."""
    words = re.findall(r"\w+", text.casefold())[:MOST_NAMES]
    rows = _instructors(**{f"word{n}": word for n, word in enumerate(words)}) if words else []
    exact = [pk for pk, key in rows if set(words) <= set(key.split())]
    return exact or [pk for pk, _key in rows]


def menus(chosen: Mapping[str, Any]) -> dict[str, SafeString]:
    """The <option>s of each filter, but for those that would tell no courses apart."""
    in_use = (*_in_use(), *(("level", str(level)) for level in filtering.levels()))
    drawn = _menus(in_use, get_language())
    return {name: menu.showing(_written(chosen.get(name, ""))) for name, menu in drawn.items()}


@lru_cache(maxsize=8)
def _menus(in_use: tuple[tuple[str, str], ...], language: str) -> dict[str, Menu]:
    values = defaultdict(list)
    for name, value in sorted(in_use):
        values[name].append(value)
    hours = [(f"{hour:02}:00", f"{hour}:00") for hour in range(8, 22)] if values["term"] else []
    choices: dict[str, list[tuple[str, Any]]] = {
        "subject": [(name, name) for name in values["subject"]],
        "level": [(n, n if int(n) else _("Below 100")) for n in sorted(values["level"], key=int)],
        "credits": [(str(n), n) for n in range(1, 7)],
        "requirement": [(name, name) for name in values["requirement"]],
        "rating": [(n, _("%s stars or more") % n) for n in ("4.5", "4", "3.5", "3")],
        "workload": [(n, _("Up to %s hours a week") % n) for n in ("3", "6", "9", "12", "15")],
        "term": [(n, n) for n in sorted(values["term"], key=lambda n: -terms.parse(n).rank)],
        "after": hours,
        "before": hours,
    }
    return {name: Menu([("", _("Any")), *its]) for name, its in choices.items() if its}


def _written(value: Any) -> str:
    if isinstance(value, time):
        return f"{value:%H:%M}"
    return f"{value:g}" if isinstance(value, float) else str(value)


def _minutes(moment: time) -> int:
    return moment.hour * 60 + moment.minute


def _first(rows: list[tuple[int]]) -> int:
    """No row has the id 0."""
    return rows[0][0] if rows else 0


def _with_sections() -> QuerySet[Term]:
    return Term.objects.filter(Exists(Section.objects.filter(term=OuterRef("pk"))))


@compiled
def _term(*, name: str) -> QuerySet[Any, Any]:
    return Term.objects.filter(name=name).values_list("pk")


@compiled
def _newest_term() -> QuerySet[Any, Any]:
    return _with_sections().order_by("-rank").values_list("pk")[:1]


@compiled
def _instructors(**words: str) -> QuerySet[Any, Any]:
    found = Instructor.objects.all()
    for word in words.values():
        found = found.filter(key__contains=word)
    return found.order_by("key").values_list("pk", "key")[:MOST_INSTRUCTORS]


@compiled
def _in_use() -> QuerySet[Any, Any]:
    def names(menu: str, rows: QuerySet[Any]) -> QuerySet[Any, Any]:
        return rows.order_by().values_list(Value(menu), "name")

    filed = Exists(Item.categories.through.objects.filter(category=OuterRef("pk")))
    met = Exists(Course.attributes.through.objects.filter(attribute=OuterRef("pk")))
    return names("subject", Category.objects.filter(filed, catalogue__key=CATALOGUE)).union(
        names("requirement", Attribute.objects.filter(met)),
        names("term", _with_sections()),
        all=True,
    )
