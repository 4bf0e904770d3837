"""Preferences as a query string, for the page and the endpoint alike."""

from collections.abc import Mapping
from typing import Any

from rest_framework import serializers

from courses.catalogue.models.offerings import DAYS
from courses.planning.schedule.generating import Wishes


class WishParameters(serializers.Serializer):
    after = serializers.TimeField(required=False, help_text="No class starts earlier.")
    before = serializers.TimeField(required=False, help_text="No class ends later.")
    free = serializers.ListField(
        child=serializers.RegexField(f"^[{DAYS}]*$", allow_blank=True),
        required=False,
        help_text=f"Days without classes, out of `{DAYS}`.",
    )
    only_open = serializers.BooleanField(default=False, help_text="No full or closed sections.")
    order = serializers.ChoiceField(["days", "gaps"], default="days", help_text="Fewest first.")

    def validate(self, given: Mapping[str, Any]) -> dict[str, Any]:
        times = {n: given[n].hour * 60 + given[n].minute for n in ("after", "before") if n in given}
        return {**given, **times, "free": "".join(given.get("free", ()))}


def wishes_in(values: Mapping[str, Any]) -> Wishes:
    """From validated WishParameters."""
    return Wishes(**{name: values[name] for name in Wishes._fields if name in values})
