"""Shared weeks, and their addresses."""

import re

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from courses.planning.schedule.models import Schedule
from courses.planning.schedule.weeks import Week, week_of
from recommender.errors import Unknown


def shared_week(token: str) -> Week:
    live = Schedule.objects.exclude(token="").filter(person__suspended=False)
    if re.fullmatch("[0-9a-f]{32}", token) and (found := live.filter(token=token).first()):
        return week_of(found.person_id, found.term)
    raise Unknown(_("This link does not work any more."))


def links_of(request: HttpRequest, schedule: Schedule) -> dict[str, str] | None:
    if not schedule.token:
        return None
    return {
        kind: request.build_absolute_uri(reverse(name, args=[schedule.token]))
        for kind, name in (("page", "shared-schedule"), ("feed", "schedule-feed"))
    }
