"""Changing a plan's courses as one step, which can be undone."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from commons.accounts.models import User
from courses.catalogue.models import Listing
from courses.planning.plans.models import Plan, Planned
from recommender.errors import Refused
from recommender.people import ties

MAX_COURSES = 150


def locked(actor: User, plan_id: int) -> Plan:
    ties.lock(actor.person_id)
    return Plan.objects.find(actor.person_id, plan_id)


@contextmanager
def changing(actor: User, plan_id: int) -> Iterator[Plan]:
    """The caller sets `last_change`. A step that changes nothing leaves the last one to undo."""
    with transaction.atomic():
        plan = locked(actor, plan_id)
        before = rows_of(plan)
        yield plan
        after = rows_of(plan)
        if len(after) > MAX_COURSES:
            raise Refused(_("A plan holds up to %s courses. Remove some first.") % MAX_COURSES)
        if after != before:
            plan.before, plan.version = before, plan.version + 1
            plan.save()


@transaction.atomic
def undo(actor: User, plan_id: int, version: int | None = None) -> None:
    """Takes back the latest change to the courses. With `version`, only if it is still that one."""
    plan = locked(actor, plan_id)
    if not plan.last_change:
        return
    if version not in (None, plan.version):
        raise Refused(_("The plan has changed since then, so that can no longer be undone."))
    wanted = Listing.objects.filter(pk__in=[row["listing_id"] for row in plan.before])
    listed = set(wanted.values_list("pk", flat=True))
    plan.courses.all().delete()
    Planned.objects.bulk_create(
        Planned(plan=plan, **row) for row in plan.before if row["listing_id"] in listed
    )
    save_for_good(plan)


def save_for_good(plan: Plan) -> None:
    """Nothing before this can be undone."""
    plan.last_change, plan.before, plan.version = "", [], plan.version + 1
    plan.save()


def rows_of(plan: Plan) -> list[dict[str, Any]]:
    names = [field.attname for field in Planned._meta.fields if field.name != "plan"]
    return list(plan.courses.order_by("pk").values(*names))
