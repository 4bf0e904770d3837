"""What hangs on a listing or a course goes along when that is divided or absorbed.

Tables are found by their fields, so those of higher apps are covered without being named.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from django.apps import apps
from django.db import IntegrityError, transaction
from django.db.models import ForeignKey, Model, Q
from django.utils.translation import gettext as _

from commons.moderation.actions import reports
from commons.notifications import actions as notifications
from courses.catalogue.identity.runs import Run
from courses.catalogue.models import Course, Edition, Listing, Mention
from recommender.models import Item
from recommender.people.moving import move_signals
from recommender.sql import Among


def share_out(listings: Mapping[int, Run], dropped: list[int], current: int) -> None:
    """Rows of one code go to the listing of their term.

    An undated edition is about the current one. Other rows with no term stay where they are,
    or else go from `dropped` listings to `current`.
    """
    undated = Edition.objects.filter(listing__in=list(listings), term=None)
    _repoint(undated, "listing", current)
    for model, field in _pointing_at(Listing):
        rows = model._base_manager.filter(**{f"{field}__in": [*listings, *dropped]})
        if any(each.name == "term" for each in model._meta.fields):
            for pk, run in listings.items():
                until = Q() if run.until is None else Q(term__rank__lt=run.until)
                dated = rows.filter(until, term__rank__gte=max(run.since, 1))
                dated.exclude(**{field: pk}).update(**{field: pk})
        left = rows.filter(**{f"{field}__in": dropped})
        _repoint(left, field, current)
        left.delete()


def in_use(course_ids: list[int]) -> set[int]:
    """Those that people have done anything with. A fresh import merges thousands of others."""
    among = Among(course_ids)
    written = Course.objects.filter(pk__in=among).exclude(edited=[], notes="")
    used = set(written.values_list("pk", flat=True))
    for model, field in _pointing_at(Course, Item):
        rows = model._base_manager.filter(**{f"{field}__in": among}).order_by()
        used.update(rows.values_list(field, flat=True).distinct())
    return used


def absorb(duplicate: Course, survivor: Course) -> None:
    """Where both have an edit, the survivor's stands, and the other description joins the notes."""
    move_signals(duplicate, survivor)
    reports.move(duplicate, survivor)
    notifications.move(duplicate, survivor)
    for model, field in _pointing_at(Course, Item):
        _repoint(model._base_manager.filter(**{field: duplicate.pk}), field, survivor.pk)

    notes = [survivor.notes, duplicate.notes]
    for name in set(duplicate.edited) & vars(duplicate).keys() - {"notes"}:
        if name not in survivor.edited:
            setattr(survivor, name, getattr(duplicate, name))
        elif name == "text" and duplicate.text != survivor.text:
            notes.append(_("As %(key)s: %(text)s") % vars(duplicate))
    survivor.notes = "\n\n".join(dict.fromkeys(filter(None, notes)))
    survivor.edited = sorted({*survivor.edited, *duplicate.edited})
    survivor.save()


def _repoint(rows: Any, field: str, target: int) -> None:
    """Leaves behind a row that the target already has."""
    for pk in list(rows.values_list("pk", flat=True)):
        with suppress(IntegrityError), transaction.atomic():
            rows.filter(pk=pk).update(**{field: target})


def _pointing_at(*targets: type[Model]) -> Iterator[tuple[type[Model], str]]:
    """Without the tables that are worked out anew, and logs that keep no foreign key."""
    for model in apps.get_models():
        if model not in (Course, Listing, Mention):
            for field in model._meta.local_fields:
                kept = isinstance(field, ForeignKey) and getattr(field, "db_constraint", False)
                if kept and field.related_model in targets:
                    yield model, field.name
