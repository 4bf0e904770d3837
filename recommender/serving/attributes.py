"""Conditions on items' attributes, such as `{"price": {"lt": 20}, "colour": ["red", "blue"]}`.

Each becomes one of a query's filters. The filter's name says only what kind of test it is, so
statements can be kept, and the attribute's name and the values are bound.
"""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from recommender.errors import Refused
from recommender.models import Item
from recommender.sql import Among, compiled
from recommender.sql.holds import NUMBER, ONE_OF, SIGNS, TEXT, Holds

MAX_CONDITIONS, MAX_VALUES, MAX_TEXT = 10, 200, 1000
# Beyond this, the two databases would round differently.
LARGEST = 2**53
_PREFIX, _NOT = "attribute ", "not"
_NOT_TEXT = re.compile(r"[\0\ud800-\udfff]")


def as_filters(conditions: Any) -> dict[str, list[Any]]:
    if not isinstance(conditions, dict) or len(conditions) > MAX_CONDITIONS:
        raise Refused(_("Give a JSON object with up to %d attributes.") % MAX_CONDITIONS)
    tests = [test for name, wanted in conditions.items() for test in _tests(_value(name), wanted)]
    return {f"{_PREFIX}{n} {test}": operands for n, (test, operands) in enumerate(tests)}


def matching(items: QuerySet[Any], filters: Mapping[str, Any]) -> QuerySet[Any]:
    for name, operands in filters.items():
        if name.startswith(_PREFIX):
            test = name.split()[2:]
            holds = Holds("facts", [word for word in test if word != _NOT], operands)
            items = items.exclude(holds) if _NOT in test else items.filter(holds)
    return items


def any_in(filters: Mapping[str, Any]) -> bool:
    return any(name.startswith(_PREFIX) for name in filters)


def of_items(ids: list[int]) -> list[dict[str, Any]]:
    found = dict(_stored(ids=ids)) if ids else {}
    return [json.loads(found.get(pk, "{}")) for pk in ids]


@compiled
def _stored(*, ids: list[int]) -> QuerySet[Any, Any]:
    return Item.objects.filter(pk__in=Among(ids)).values_list("pk", Cast("facts", TextField()))


def _tests(name: str, wanted: Any) -> Iterator[tuple[str, list[Any]]]:
    if not isinstance(wanted, dict):
        yield ONE_OF, [name, _values(wanted)]
        return
    if not wanted or wanted.keys() - {*SIGNS, ONE_OF, _NOT}:
        words = {"name": name[:50], "known": ", ".join([ONE_OF, _NOT, *SIGNS])}
        raise Refused(_("For “%(name)s”, give a value, a list, or some of: %(known)s.") % words)
    if ONE_OF in wanted:
        yield ONE_OF, [name, _values(wanted[ONE_OF])]
    if _NOT in wanted:
        yield f"{_NOT} {ONE_OF}", [name, _values(wanted[_NOT])]
    if bounds := {sign: _value(wanted[sign]) for sign in SIGNS if sign in wanted}:
        types = set(map(type, bounds.values()))
        if types != {str} and types - {int, float}:
            raise Refused(_("The bounds of “%s” must all be numbers, or all text.") % name[:50])
        yield " ".join([TEXT if str in types else NUMBER, *bounds]), [name, *bounds.values()]


def _values(given: Any) -> list[Any]:
    values = given if isinstance(given, list) else [given]
    if len(values) > MAX_VALUES:
        raise Refused(_("A list has up to %d values.") % MAX_VALUES)
    return [_value(each) for each in values]


def _value(given: Any) -> Any:
    if isinstance(given, str):
        if len(given) > MAX_TEXT or _NOT_TEXT.search(given):
            raise Refused(_("A name or a value is up to %d characters of text.") % MAX_TEXT)
    elif not (isinstance(given, int | float) and abs(given) <= LARGEST):
        raise Refused(_("A value is text, true, false, or a number of up to 15 digits."))
    return given
