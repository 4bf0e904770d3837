"""A week as an iCalendar file: a weekly event for each meeting, in the campus time zone."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.http import HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.text import slugify
from django.utils.translation import gettext as _
from icalendar import Calendar, Event

from commons.site.models import SiteSettings
from courses.catalogue.models.offerings import DAYS
from courses.planning.schedule.clashes import Time
from courses.planning.schedule.weeks import Class, Week
from recommender.errors import Refused

_BYDAY = dict(zip(DAYS, ("MO", "TU", "WE", "TH", "FR", "SA", "SU"), strict=True))
# Some timetables write “no end” as the year 9999.
_LONGEST = timedelta(days=730)
_MARGIN = timedelta(days=366)


def zone_of(week: Week) -> str:
    """Empty if neither staff nor the student have named one."""
    return SiteSettings.current().time_zone or week.schedule.time_zone


def download(week: Week) -> HttpResponse:
    """A file is never updated, so it is refused while anything would be missing from it."""
    if week.undated:
        raise Refused(_("The timetable has no dates for some of your classes. Give them first."))
    if not any(each.option.times for each in week.classes):
        raise Refused(_("None of your classes has a time yet. Choose sections first."))
    response = feed(week)
    name = slugify(f"schedule {week.term}")
    response["Content-Disposition"] = f'attachment; filename="{name}.ics"'
    return response


def feed(week: Week) -> HttpResponse:
    """Meetings without a time or dates are named in the calendar's description."""
    if not (zone := zone_of(week)):
        raise Refused(_("The campus time zone is not set. Give it first."))
    calendar = Calendar()
    calendar.add("prodid", "-//socialsite//schedule//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", _("Classes, %s") % week.term)
    calendar.add("x-published-ttl", "PT6H")
    days, left_out = [], []
    for each in week.classes:
        if not each.option.times or not all(when.first for when in each.option.times):
            left_out.append(str(each))
        for place, (slot, when) in enumerate(each.option.meetings):
            if meets := _days(when, week.dates.days_off(when)):
                event = _event(when, meets, ZoneInfo(zone))
                _describe(event, each, slot.type, slot.room)
                same = f"{week.schedule.person_id} {min(each.option.ids)} {place}"
                event.add("uid", f"{salted_hmac('schedule', same).hexdigest()}@socialsite")
                calendar.add_component(event)
                days += meets
    if left_out:
        calendar.add("x-wr-caldesc", _("Without a time or dates: %s") % ", ".join(left_out))
    if days:
        calendar.add_missing_timezones(min(days) - _MARGIN, max(days) + _MARGIN)
        # Some readers need a zone before the events that use it.
        calendar.subcomponents.sort(key=lambda each: each.name != "VTIMEZONE")
    return HttpResponse(calendar.to_ical(), content_type="text/calendar; charset=utf-8")


def _days(when: Time, days_off: set[date]) -> list[date]:
    if not (when.first and when.last):
        return []
    span = _between(when.first, when.first + min(when.last - when.first, _LONGEST), when.days)
    return [day for day in span if day not in days_off]


def _between(first: date, last: date, weekdays: str) -> list[date]:
    every = (first + timedelta(step) for step in range((last - first).days + 1))
    return [day for day in every if DAYS[day.weekday()] in weekdays]


def _event(when: Time, days: list[date], zone: ZoneInfo) -> Event:
    def at(day: date, minutes: int) -> datetime:
        # Adding to an aware datetime moves the wall clock, whatever daylight saving does.
        return datetime.combine(day, time(), zone) + timedelta(minutes=minutes)

    event = Event()
    event.add("dtstamp", timezone.now())
    event.add("dtstart", at(days[0], when.start))
    event.add("dtend", at(days[0], when.end))
    until = at(days[-1], when.end).astimezone(UTC)
    event.add("rrule", {"freq": "weekly", "byday": [_BYDAY[d] for d in when.days], "until": until})
    for holiday in sorted(set(_between(days[0], days[-1], when.days)) - set(days)):
        event.add("exdate", at(holiday, when.start))
    return event


def _describe(event: Event, attended: Class, kind: str, room: str) -> None:
    entry, option = attended
    teachers = ", ".join(each.name for each in option.section.instructors)
    event.add("summary", f"{entry.key} {kind}".strip())
    lines = (entry.title, _("Section %s") % option.name, teachers)
    event.add("description", "\n".join(filter(None, lines)))
    if room:
        event.add("location", room)
