from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import permissions, status
from rest_framework.request import Request
from rest_framework.response import Response

from commons.accounts.api.base import OwnViewSet
from commons.accounts.models import account_of
from commons.site.api import Paging, PersonalViewSet, bodiless, done
from courses.planning.programs import doubts, overview
from courses.planning.programs.actions import declaring, writing
from courses.planning.programs.api import serializers as shapes
from courses.planning.programs.api.serializers import ProgramDetailSerializer as Detail
from courses.planning.programs.models import Program


def _documented(name: str, summary: str, request: Any, response: Any, **more: Any) -> Any:
    return extend_schema(
        f"programs_{name}", summary=summary, request=request, responses=response, **more
    )


class Programs(PersonalViewSet):
    """The campus's programs, and your own."""

    permission_classes = [permissions.IsAuthenticatedOrReadOnly]
    pagination_class = Paging

    @_documented(
        "list",
        "List programs",
        None,
        shapes.ProgramSerializer(many=True),
        parameters=[OpenApiParameter("q"), OpenApiParameter("kind")],
    )
    def list(self, request: Request) -> Response:
        found = Program.objects.visible_to(request.user).matching(request.query_params)
        page = self.paginate_queryset(found.defer("definition"))
        return self.get_paginated_response(shapes.ProgramSerializer(page, many=True).data)

    @_documented("create", "Write a program", shapes.NewProgramSerializer, {201: Detail})
    def create(self, request: Request) -> Response:
        given = self.given(shapes.NewProgramSerializer)
        program = writing.create(
            account_of(request), given.read(), given.validated_data["official"]
        )
        return Response(Detail(program).data, status.HTTP_201_CREATED)

    @_documented(
        "check",
        "Check a program without saving it",
        shapes.ProgramTextSerializer,
        shapes.ProgramCheckSerializer,
    )
    def check(self, request: Request) -> Response:
        definition = self.given(shapes.ProgramTextSerializer).read()
        return Response({"definition": definition.plain(), "notes": doubts.about([definition])})

    @_documented("retrieve", "A program's requirements", None, Detail)
    def retrieve(self, request: Request, program_id: int) -> Response:
        return Response(Detail(Program.objects.visible_to(request.user).one(program_id)).data)

    @_documented("update", "Rewrite a program", shapes.ProgramChangeSerializer, Detail)
    def update(self, request: Request, program_id: int) -> Response:
        writing.editable(account_of(request), program_id)
        given = self.given(shapes.ProgramChangeSerializer)
        version = given.validated_data["version"]
        return Response(
            Detail(writing.rewrite(account_of(request), program_id, given.read(), version)).data
        )

    @bodiless("Remove a program")
    def destroy(self, request: Request, program_id: int) -> Response:
        writing.remove(account_of(request), program_id)
        return done()

    @_documented("copy", "Make your own copy of a program", None, {201: Detail})
    def copy(self, request: Request, program_id: int) -> Response:
        program = writing.copy(account_of(request), program_id)
        return Response(Detail(program).data, status.HTTP_201_CREATED)

    @bodiless("Put back a removed program (staff)")
    def restore(self, request: Request, program_id: int) -> Response:
        writing.restore(account_of(request), program_id)
        return done()

    @bodiless("Let imports replace an edited program (staff)")
    def release(self, request: Request, program_id: int) -> Response:
        writing.release(account_of(request), program_id)
        return done()


class Degree(OwnViewSet):
    pagination_class = None  # type: ignore[assignment]

    @_documented(
        "progress", "Your progress in the programs that you follow", None, shapes.AuditSerializer
    )
    def progress(self, request: Request) -> Response:
        return Response(shapes.AuditSerializer(overview.of(self.actor.person_id)).data)

    @_documented("try", "Your progress in any program", None, shapes.AuditSerializer)
    def trying(self, request: Request, program_id: int) -> Response:
        program = Program.objects.visible_to(self.actor).one(program_id)
        return Response(shapes.AuditSerializer(overview.trying(self.actor.person_id, program)).data)

    @bodiless("Declare a program")
    def declare(self, request: Request, program_id: int) -> Response:
        declaring.declare(self.actor, program_id)
        return done()

    @bodiless("Drop a program")
    def drop(self, request: Request, program_id: int) -> Response:
        declaring.drop(self.actor, program_id)
        return done()

    @bodiless("Tick (PUT) or untick (DELETE) a requirement to check by hand")
    def tick(self, request: Request, program_id: int, mark: str) -> Response:
        declaring.tick(self.actor, program_id, mark, request.method == "PUT")
        return done()
