"""Noting how alike the items are, whenever the grids are built."""

from datetime import timedelta

import numpy as np
from django.utils import timezone

from recommender.algorithms.likeness import likeness
from recommender.models import Catalogue, Domain, Likeness


def note_likeness(domain: Domain, person: np.ndarray, item: np.ndarray) -> None:
    if figures := likeness(person, item):
        today, catalogue = timezone.now().date(), Catalogue.objects.get(key=domain.key)
        fields = dict(zip(("value", "margin"), figures, strict=True))
        Likeness.objects.update_or_create(fields, catalogue=catalogue, day=today)
        Likeness.objects.filter(day__lte=today - timedelta(days=Likeness.KEPT_DAYS)).delete()
