from typing import Any

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from commons.accounts.api.base import OwnViewSet
from commons.accounts.models import account_of
from commons.site.api import done
from commons.site.permissions import require_staff
from courses.catalogue.models import Course, Term
from courses.planning.schedule import ical
from courses.planning.schedule.actions import dates, sharing, shopping
from courses.planning.schedule.api import serializers as shapes
from courses.planning.schedule.generating import generate
from courses.planning.schedule.links import links_of
from courses.planning.schedule.lists import find_term, required
from courses.planning.schedule.weeks import week_of
from courses.planning.schedule.wishes import wishes_in


def _documented(name: str, summary: str, request: Any = None, **options: Any) -> Any:
    options.setdefault("responses", shapes.ScheduleSerializer)
    options.setdefault("parameters", [shapes.TermParameter])
    return extend_schema(f"me_schedule_{name}", summary=summary, request=request, **options)


def _term_name(request: Request) -> str:
    return shapes.TermParameter().run_validation(request.query_params)["term"]


class OwnSchedule(OwnViewSet):
    """Every write answers with the whole schedule."""

    pagination_class = None  # type: ignore[assignment]

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """A client that accepts only text/calendar still gets a refusal in JSON."""
        return super().perform_content_negotiation(request, force or self.action == "calendar")

    def term(self) -> Term | None:
        return find_term(self.actor.person_id, _term_name(self.request))

    def answer(self, term: Term | None) -> Response:
        week = week_of(self.actor.person_id, term)
        whole = {
            "week": week,
            "holidays": sorted(week.dates.holidays[""]),
            "time_zone": ical.zone_of(week),
            "links": links_of(self.request, week.schedule),
        }
        return Response(shapes.ScheduleSerializer(whole).data)

    @_documented("retrieve", "Your list for a term, with its sections, credits and clashes")
    def whole(self, request: Request) -> Response:
        return self.answer(self.term())

    @_documented("shop", "Put a course on your list", shapes.ShopSerializer)
    def shop(self, request: Request) -> Response:
        given = shapes.ShopSerializer().run_validation(request.data)
        course = Course.objects.find(given["code"])
        return self.answer(shopping.shop(self.actor, course, _term_name(request), given["via"]))

    @_documented("choose", "Choose sections, or switch a course", shapes.ScheduleChoiceSerializer)
    def choose(self, request: Request, code: str) -> Response:
        given, term = shapes.ScheduleChoiceSerializer().run_validation(request.data), self.term()
        shopping.choose(self.actor, term, Course.objects.find(code), **given)
        return self.answer(term)

    @_documented("drop", "Take a course off your list", responses={200: shapes.ScheduleSerializer})
    def drop(self, request: Request, code: str) -> Response:
        shopping.drop(self.actor, term := self.term(), Course.objects.find(code))
        return self.answer(term)

    @_documented(
        "alternatives",
        "Clash-free weeks, the best first",
        responses=shapes.ScheduleOutcomeSerializer,
        parameters=[shapes.AlternativeParameters],
    )
    def alternatives(self, request: Request) -> Response:
        wishes = wishes_in(shapes.AlternativeParameters().run_validation(request.query_params))
        outcome = generate(week_of(self.actor.person_id, self.term()), wishes)
        return Response(shapes.ScheduleOutcomeSerializer(outcome).data)

    @_documented("use", "Take the sections of an alternative", shapes.UseSectionsSerializer)
    def use(self, request: Request) -> Response:
        given = shapes.UseSectionsSerializer().run_validation(request.data)
        shopping.use(self.actor, term := self.term(), given["sections"])
        return self.answer(term)

    @_documented("dates", "Give dates and a zone that the site lacks", shapes.OwnDatesSerializer)
    def set_dates(self, request: Request) -> Response:
        given = shapes.OwnDatesSerializer().run_validation(request.data)
        dates.set_own(self.actor, term := required(self.term()), **given)
        return self.answer(term)

    @_documented("calendar", "Your week as iCalendar", responses={(200, "text/calendar"): str})
    def calendar(self, request: Request) -> HttpResponse:
        return ical.download(week_of(self.actor.person_id, required(self.term())))

    @_documented("share", "Make a link to your week, or keep the one it has")
    def share(self, request: Request) -> Response:
        sharing.share(self.actor, term := required(self.term()))
        return self.answer(term)

    @_documented("revoke", "Revoke the link", responses={200: shapes.ScheduleSerializer})
    def revoke(self, request: Request) -> Response:
        sharing.revoke(self.actor, term := required(self.term()))
        return self.answer(term)


class TermDates(APIView):
    @extend_schema(
        summary="Set a term's dates and holidays for everyone (staff)",
        parameters=[shapes.TermParameter],
        request=shapes.TermDatesSerializer,
        responses={204: None},
    )
    def post(self, request: Request) -> Response:
        require_staff(actor := account_of(request))
        term = required(find_term(actor.person_id, _term_name(request)))
        given = shapes.TermDatesSerializer().run_validation(request.data)
        dates.set_for_everyone(actor, term, **given)
        return done()
