"""The university's calendar."""

from functools import reduce
from operator import or_

from django.db.models import Exists, Model, OuterRef, Prefetch, QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers

from commons.site.api import Paging
from courses.catalogue.models import Edition, Evaluation, GradeRow, Section, Term, TermPart


class TermPartSerializer(serializers.Serializer):
    part_of_term = serializers.CharField(source="name", help_text="Empty for the whole term.")
    start_date = serializers.DateField(source="start")
    end_date = serializers.DateField(source="end")
    holidays = serializers.ListField(child=serializers.DateField())


class CalendarTermSerializer(serializers.Serializer):
    term = serializers.CharField(source="name")
    season = serializers.CharField()
    has_sections = serializers.BooleanField()
    dates = TermPartSerializer(source="parts", many=True)


@extend_schema(summary="The terms, newest first, with their dates and holidays")
class Terms(generics.ListAPIView):
    serializer_class = CalendarTermSerializer
    pagination_class = Paging

    def get_queryset(self) -> QuerySet[Term]:
        # Only the registrar's terms: one that a student typed into a private record is not.
        official = reduce(or_, map(_has, (TermPart, Section, Edition, GradeRow, Evaluation)))
        terms = Term.objects.filter(official).annotate(has_sections=_has(Section))
        parts = Prefetch("parts", TermPart.objects.order_by("name"))
        return terms.prefetch_related(parts).order_by("-rank", "name")


def _has(model: type[Model]) -> Exists:
    return Exists(model._default_manager.filter(term=OuterRef("pk")))
