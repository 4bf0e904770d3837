"""What a profile page is made of."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.http import HttpRequest

from recommender.models import Person


class Section(NamedTuple):
    """Part of a profile. Its template gets what `context` returns, and `person` and `is_own`."""

    template: str
    context: Callable[[HttpRequest, Person], dict[str, Any]]


# Higher apps append theirs in `ready()`.
PROFILE_SECTIONS: list[Section] = []
