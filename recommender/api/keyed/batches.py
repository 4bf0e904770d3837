"""What the endpoints of a catalogue's items, feedback and people share."""

from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.parsers import JSONParser
from rest_framework.response import Response

from recommender.api.access import KeyedView
from recommender.intake.batches import Outcome
from recommender.intake.rows import Reader
from recommender.models import Domain, Viewer


@extend_schema_field(OpenApiTypes.STR)
class Parameter(serializers.Field):
    """A parameter that is read as the same field of a batch is."""

    def __init__(self, read: Reader, required: bool = False, **options: Any) -> None:
        super().__init__(required=required, **options)
        self.read = read

    def get_value(self, dictionary: Any) -> Any:
        """A blank is not taken for a missing filter, which would widen a deletion."""
        return dictionary.get(self.field_name, serializers.empty)

    def to_internal_value(self, data: Any) -> Any:
        try:
            return self.read(data)
        except ValueError as cause:
            raise serializers.ValidationError(f"This {cause}.") from None


def either(*shapes: dict[str, Any], **options: Any) -> serializers.Field:
    """For the schema alone: a field that takes any of these."""

    @extend_schema_field({"oneOf": list(shapes)})
    class Either(serializers.Field):
        pass

    return Either(**options)


def key_field() -> serializers.Field:
    about = "Any text of up to 255 characters. A number is taken as text."
    return either({"type": "string"}, {"type": "integer"}, help_text=about)


class BatchOutcomeSerializer(serializers.Serializer):
    created = serializers.IntegerField()
    updated = serializers.IntegerField()
    unchanged = serializers.IntegerField()
    left_out = serializers.IntegerField(help_text="Rows about someone who was erased.")


class BatchView(KeyedView):
    """Its serializers only describe a batch: reading one with them takes longer than storing it."""

    parser_classes = [JSONParser]

    def store(self, action: Callable[[Viewer, Domain, Any], Outcome]) -> Response:
        return Response(action(self.viewer, self.domain, self.request.data)._asdict())

    def asked(self, shape: serializers.Serializer) -> dict[str, Any]:
        """A parameter that is misspelt or repeated is refused, not passed over."""
        given = self.request.query_params
        for name, values in given.lists():
            field = shape.fields.get(name)
            if field is None or (len(values) > 1 and not isinstance(field, serializers.ListField)):
                known = {"names": ", ".join(shape.fields)}
                advice = _("Give each of these once at most, and no other: %(names)s.") % known
                raise serializers.ValidationError({name: [advice]})
        return dict(shape.run_validation(given))
