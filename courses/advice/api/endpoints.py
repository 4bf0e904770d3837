from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from commons.accounts.api.base import OwnViewSet
from commons.site.api import bodiless, done
from courses.advice import actions, presets, sharing, wishes
from courses.advice.advising import Advice
from courses.advice.api import serializers as shapes
from courses.advice.dismissed import dismissed_by
from courses.advice.models import Sharing
from courses.advice.screening import coming_terms
from courses.advice.whereabouts import whereabouts
from recommender.serving.attribution import visitor_of


def _documented(name: str, summary: str, responses: Any, **more: Any) -> Any:
    return extend_schema(f"me_advice_{name}", summary=summary, responses=responses, **more)


class OwnAdvice(OwnViewSet):
    pagination_class = None  # type: ignore[assignment]

    def wish(self) -> wishes.Wish:
        return wishes.read(self.actor.person_id, self.request.query_params, wishes.offered())

    @_documented(
        "list",
        "Courses for you",
        shapes.AdviceSerializer,
        parameters=[wishes.AdviceParameters, wishes.PagingParameters],
    )
    def advice(self, request: Request) -> Response:
        wish = self.wish()
        paging = wishes.PAGING.run_validation(request.query_params)
        found = Advice(self.actor, wish, **paging, visitor=visitor_of(request))
        more = found.listing.continuation(wish.onward | {"limit": str(found.limit)})
        answer = {
            "query": wish.query,
            "term": found.term.name,
            "notice": found.notice,
            "too_few": found.too_few,
            "wider": [{"name": label, "query": wider.query} for label, wider in found.wider],
            "results": found.cards,
            "next": request.build_absolute_uri(f"?{more}") if more else None,
        }
        return Response(shapes.AdviceSerializer(answer).data)

    @_documented(
        "why",
        "Why a course is not in your advice, or where it is",
        shapes.WhereaboutsSerializer,
        parameters=[shapes.WhyParameters],
    )
    def why(self, request: Request) -> Response:
        code = shapes.WhyParameters().run_validation(request.query_params)["code"]
        found = whereabouts(Advice(self.actor, self.wish()), code)
        return Response(shapes.WhereaboutsSerializer(found).data)

    @_documented("options", "What you can choose among", shapes.AdviceOptionsSerializer)
    def choices(self, request: Request) -> Response:
        workflows = [
            {
                "name": name,
                "title": each.title,
                "description": each.description,
                "parameters": {n: its.model_dump() for n, its in each.parameters.items()},
            }
            for name, each in wishes.offered().items()
        ]
        friends = [{"id": pk, "name": n} for pk, n in sharing.lenders(self.actor.person_id).items()]
        terms = [term.name for term in coming_terms()]
        return Response({"workflows": workflows, "terms": terms, "friends": friends})

    @_documented("presets", "Your presets", shapes.PresetSerializer(many=True))
    def presets(self, request: Request) -> Response:
        return Response(shapes.PresetSerializer(presets.of(self.actor.person_id), many=True).data)

    @_documented(
        "save_preset",
        "Save a preset, in place of one with that name or subject",
        {201: shapes.PresetSerializer},
        request=shapes.PresetSerializer,
    )
    def save_preset(self, request: Request) -> Response:
        given = shapes.PresetSerializer().run_validation(request.data)
        wish = wishes.from_query(self.actor.person_id, given["query"])
        if "name" in given:
            saved = actions.save_preset(self.actor, given["name"], wish)
        else:
            saved = actions.keep_for_subject(self.actor, wish)
        return Response(shapes.PresetSerializer(saved).data, status.HTTP_201_CREATED)

    @bodiless("Remove a preset")
    def remove_preset(self, request: Request, preset_id: int) -> Response:
        actions.remove_preset(self.actor, preset_id)
        return done()

    @_documented("sharing", "What your friends may see", shapes.AdviceSharingSerializer)
    def sharing(self, request: Request) -> Response:
        return Response(shapes.AdviceSharingSerializer(Sharing.of(self.actor.person_id)).data)

    @_documented(
        "share",
        "Choose what your friends may see",
        shapes.AdviceSharingSerializer,
        request=shapes.AdviceSharingSerializer,
    )
    def share(self, request: Request) -> Response:
        given = shapes.AdviceSharingSerializer(partial=True).run_validation(request.data)
        return Response(shapes.AdviceSharingSerializer(actions.share(self.actor, **given)).data)

    @_documented(
        "dismissed",
        "The courses that you are not interested in",
        shapes.DismissedCourseSerializer(many=True),
    )
    def dismissed(self, request: Request) -> Response:
        courses = dismissed_by(self.actor.person_id)
        return Response(shapes.DismissedCourseSerializer(courses, many=True).data)

    @bodiless("Keep a course out of your advice")
    def dismiss(self, request: Request, code: str) -> Response:
        actions.dismiss(self.actor, code)
        return done()

    @bodiless("Let a course be advised again")
    def undismiss(self, request: Request, code: str) -> Response:
        actions.undismiss(self.actor, code)
        return done()
