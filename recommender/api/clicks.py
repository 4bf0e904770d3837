from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from recommender.api.access import CatalogueView
from recommender.clicks import counting
from recommender.serving import attribution, buffer, tokens


class ClickSerializer(serializers.Serializer):
    token = serializers.CharField(max_length=200, help_text="That of the result that was opened.")
    joined = serializers.BooleanField(
        default=False, help_text="With a read-write key: they also took the item, or bought it."
    )


class ClicksView(CatalogueView):
    read_only_keys = True

    @extend_schema(summary="Report a click", request=ClickSerializer, responses={204: None})
    def post(self, request: Request, catalogue: str) -> Response:
        """A token that is forged, over a day old, or already reported is ignored."""
        given = ClickSerializer().run_validation(request.data)
        if given["joined"] and self.keyed and not self.viewer.manages:
            self.permission_denied(request, _("Reporting an outcome needs a read-write key."))
        token, shown = given["token"], tokens.read(given["token"])
        if not shown and self.keyed:
            counting.count_report(self.domain, token)
        elif not shown:
            counting.count_visit(self.domain, request, token)
        elif not self.keyed:
            attribution.count_click(token, shown.item, attribution.visitor_of(request))
        elif self.domain.listed().filter(pk=shown.item).exists():
            attribution.count_click(token, shown.item, shown.visitor, given["joined"])
            # The feedback that follows may reach another process, which must find the click.
            if shown.mark:
                buffer.flush()
        return Response(status=status.HTTP_204_NO_CONTENT)
