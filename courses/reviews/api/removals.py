from drf_spectacular.utils import extend_schema
from rest_framework import viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from commons.accounts.models import account_of
from commons.site.api import Paging, bodiless, done
from commons.site.permissions import require_staff
from courses.reviews.actions import moderating
from courses.reviews.api.serializers import RemovalSerializer
from courses.reviews.models import Removal


class RemovalViewSet(viewsets.GenericViewSet):
    queryset = Removal.objects.none()
    serializer_class = RemovalSerializer
    pagination_class = Paging
    lookup_url_kwarg = "removal_id"
    lookup_value_converter = "int"

    @extend_schema(summary="Removed reviews, without their authors, for staff")
    def list(self, request: Request) -> Response:
        require_staff(request.user)
        page = self.paginate_queryset(moderating.removals_for(account_of(request)))
        return self.get_paginated_response(RemovalSerializer(page, many=True).data)

    @bodiless("Bar its author from reviewing")
    @action(["PUT"], detail=True)
    def bar(self, request: Request, removal_id: int) -> Response:
        moderating.set_bar(account_of(request), removal_id, True)
        return done()

    @bodiless("Lift that bar")
    @bar.mapping.delete
    def lift(self, request: Request, removal_id: int) -> Response:
        moderating.set_bar(account_of(request), removal_id, False)
        return done()
