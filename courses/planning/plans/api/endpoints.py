from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from commons.accounts.api.base import OwnViewSet
from commons.site.api import bodiless, done
from courses.planning.plans import comparing
from courses.planning.plans.actions import completing, history, placing, plans
from courses.planning.plans.api import serializers as shape
from courses.planning.plans.api.shapes import whole
from courses.planning.plans.models import Plan
from courses.planning.plans.sheets import Sheet

_CREATED = {201: shape.PlanSerializer}


def _documented(
    name: str, summary: str, request: Any = None, response: Any = shape.PlanSerializer, **more: Any
) -> Any:
    return extend_schema(
        f"me_plans_{name}", summary=summary, request=request, responses=response, **more
    )


class Plans(OwnViewSet):
    """Every change answers with the whole plan, checked. Nobody can name another person here."""

    pagination_class = None  # type: ignore[assignment]

    @_documented("list", "Your plans", response=shape.PlanSummarySerializer(many=True))
    def every(self, request: Request) -> Response:
        return Response(list(Plan.objects.of(self.actor.person_id).values("id", "name", "main")))

    @_documented("create", "Start a plan", shape.NewPlanSerializer, _CREATED)
    def start(self, request: Request) -> Response:
        plan = plans.start(self.actor, **self.given(shape.NewPlanSerializer).validated_data)
        return Response(whole(plan), status.HTTP_201_CREATED)

    @_documented("retrieve", "A plan, with its findings and degree progress")
    def checked(self, request: Request, plan_id: int) -> Response:
        return Response(whole(Plan.objects.find(self.actor.person_id, plan_id)))

    @_documented("update", "Rename a plan or set it up", shape.PlanSettingsSerializer)
    def set_up(self, request: Request, plan_id: int) -> Response:
        wanted = self.given(shape.PlanSettingsSerializer).validated_data
        return Response(whole(plans.set_up(self.actor, plan_id, **wanted)))

    @bodiless("Delete a plan")
    def discard(self, request: Request, plan_id: int) -> Response:
        plans.delete(self.actor, plan_id)
        return done()

    @_documented(
        "copy", "Copy a plan, perhaps for other programs", shape.PlanCopySerializer, _CREATED
    )
    def copy(self, request: Request, plan_id: int) -> Response:
        plan = plans.copy(
            self.actor, plan_id, **self.given(shape.PlanCopySerializer).validated_data
        )
        return Response(whole(plan), status.HTTP_201_CREATED)

    @_documented(
        "what_if",
        "What would carry over to other programs",
        response=shape.PlanSwitchSerializer,
        parameters=[shape.PlanSwitchQuerySerializer],
    )
    def what_if(self, request: Request, plan_id: int) -> Response:
        sheet = Sheet(Plan.objects.find(self.actor.person_id, plan_id))
        ids = self.given(shape.PlanSwitchQuerySerializer).validated_data["programs"]
        audit, *groups = comparing.switch(sheet, plans.programs_of(self.actor, ids))
        carried, spare = ([p.traits.code or p.traits.title for p in group] for group in groups)
        found = {"carried": carried, "spare": spare, "progress": audit}
        return Response(shape.PlanSwitchSerializer(found).data)

    @_documented("add", "Add a course", shape.PlanAdditionSerializer)
    def add(self, request: Request, plan_id: int) -> Response:
        placing.add(self.actor, plan_id, **self.given(shape.PlanAdditionSerializer).validated_data)
        return self.checked(request, plan_id)

    @_documented("change", "Move, fix or settle a course", shape.PlannedChangeSerializer)
    def change(self, request: Request, plan_id: int, planned_id: int) -> Response:
        placing.change(
            self.actor,
            plan_id,
            planned_id,
            **self.given(shape.PlannedChangeSerializer).validated_data,
        )
        return self.checked(request, plan_id)

    @_documented("remove", "Remove a course", response={200: shape.PlanSerializer})
    def remove(self, request: Request, plan_id: int, planned_id: int) -> Response:
        placing.remove(self.actor, plan_id, planned_id)
        return self.checked(request, plan_id)

    @_documented("complete", "Complete a plan; a 400 says why that cannot be done")
    def complete(self, request: Request, plan_id: int) -> Response:
        completing.complete(self.actor, plan_id)
        return self.checked(request, plan_id)

    @_documented("clear", "Remove the suggested courses", response={200: shape.PlanSerializer})
    def drop_suggestions(self, request: Request, plan_id: int) -> Response:
        completing.drop_suggestions(self.actor, plan_id)
        return self.checked(request, plan_id)

    @_documented("undo", "Take back the latest change to the courses", shape.PlanUndoSerializer)
    def undo(self, request: Request, plan_id: int) -> Response:
        history.undo(self.actor, plan_id, **self.given(shape.PlanUndoSerializer).validated_data)
        return self.checked(request, plan_id)
