"""Paths for long lists, in which `reverse` on every line would cost more than the query."""

from functools import cache

from django.urls import reverse

_STAND_IN = "987654321"


def path_to(name: str, argument: object) -> str:
    """For a route that takes one slug or id."""
    return _pattern(name).replace(_STAND_IN, str(argument))


@cache
def _pattern(name: str) -> str:
    return reverse(name, args=[_STAND_IN])
