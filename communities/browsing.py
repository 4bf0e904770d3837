"""Browsing communities by category, language and size, for the page and the endpoint alike."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from communities.domain import DOMAIN
from recommender.api.parameters import FilterParameters
from recommender.serving.filters import FILTERS, in_order, normalised

SIZES = {
    "small": (_("Under 50 members"), Q(size__lt=50)),
    "medium": (_("50 to 499 members"), Q(size__gte=50, size__lt=500)),
    "large": (_("500 members or more"), Q(size__gte=500)),
}
ORDERS = {
    "largest": (_("Largest first"), ("-size", "pk")),
    "smallest": (_("Smallest first"), ("size", "-pk")),
    "newest": (_("Newest first"), ("-created", "-pk")),
}


class BrowseParameters(FilterParameters):
    size = serializers.ChoiceField([(k, size[0]) for k, size in SIZES.items()], required=False)
    order = serializers.ChoiceField(list(ORDERS), required=False)


def browse(values: Mapping[str, str]) -> QuerySet[Any]:
    """`values` are validated BrowseParameters."""
    filters = normalised({name: values[name] for name in FILTERS if name in values})
    communities = in_order(DOMAIN, filters, *ORDERS[values.get("order", "largest")][1])
    return communities.filter(SIZES[values["size"]][1]) if "size" in values else communities
