"""The buttons that put a course on a student's list, or in their plan."""

from collections.abc import Callable
from functools import cache

from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils.html import escape
from django.utils.safestring import SafeString

from courses.planning.schedule.lists import shopped_ids
from recommender.models import Viewer


def buttons_for(request: HttpRequest, token: str = "") -> Callable[[int, str, str], str]:
    """A function of a course's id, key and URL. A visitor gets no buttons, and costs no query.

    `token` is that of the card which led to the course.
    """
    if not (person_id := Viewer.of(request.user).person_id):
        return lambda pk, key, url: ""
    shopped = shopped_ids(person_id)

    @cache
    def pattern(is_shopped: bool) -> str:
        """Rendered once and filled in for each line, which is far cheaper than a template each."""
        card = {"url": "{url}", "key": "{key}", "shopped": is_shopped, "token": token}
        context = {"card": card, "csrf_token": get_token(request)}
        return render_to_string("courses/buttons.html", context)

    return lambda pk, key, url: SafeString(
        pattern(pk in shopped).replace("{url}", escape(url)).replace("{key}", escape(key))
    )
