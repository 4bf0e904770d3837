"""Making reports, and settling them."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from commons.accounts.models import User, active_staff
from commons.moderation.models import MAX_NOTE, Report
from commons.moderation.registry import REPORTABLE, Content, Reportable
from commons.notifications.actions import Thread, notify, withdraw
from recommender.errors import Forbidden, Refused, Unknown
from recommender.models import Item, Viewer
from recommender.sql import Among

REPORTS_PER_HOUR = 20


@transaction.atomic
def report(
    actor: User, content: Content, reason: str, note: str, moderators: Sequence[int], queue_url: str
) -> None:
    """Report what the actor can see. Doing so again changes nothing.

    The `moderators` hear of it, and staff do if there is none but the author.
    """
    # Were the author of anonymous words refused, a report would prove who is not their author.
    if content.author.pk == actor.person_id and not content.anonymous:
        raise Refused(_("You wrote this yourself, so you can edit or delete it."))
    if reason not in Report.Reason.values or len(note) > MAX_NOTE:
        raise Refused(_("Choose a reason, and keep the note to %d characters.") % MAX_NOTE)
    own = Report.objects.filter(reporter=actor.person_id)
    if own.filter(created__gt=timezone.now() - timedelta(hours=1)).count() >= REPORTS_PER_HOUR:
        raise Refused(_("You have sent many reports. Try again in an hour."))
    facts = {"item_id": content.item.pk, "author": content.author, "reason": reason, "note": note}
    key = {"kind": content.kind, "target": content.id, "reporter_id": actor.person_id}
    if not Report.objects.get_or_create(facts, **key)[1]:
        return
    judges = set(moderators) - {content.author.pk}
    if not judges:
        judges = set(active_staff().values_list("person", flat=True)) - {content.author.pk}
        queue_url = reverse("staff-reports")
    # No actor, so that nothing ties it to the reporter.
    thread = Thread(_thread_key(content.item.pk), content.item.title)
    text = _("A report is waiting")
    notify(judges - {actor.person_id}, text, queue_url, item=content.item, thread=thread)


@transaction.atomic
def dismiss(actor: User, report_id: int) -> None:
    """Keep what was reported, and dismiss every report of it."""
    found = _to_judge(actor, report_id)
    Report.objects.filter(kind=found.kind, target=found.target).update(dismissed=True)
    _stop_calling({found.item_id})


@transaction.atomic
def delete_reported(actor: User, report_id: int) -> Reportable:
    found = _to_judge(actor, report_id)
    REPORTABLE[found.kind].delete(actor, found.target)
    return REPORTABLE[found.kind]


def close(kind: str, targets: Sequence[int]) -> None:
    """These were deleted. A note may quote them, so their reports go too."""
    reports = Report.objects.filter(kind=kind, target__in=Among(targets))
    if items := set(reports.values_list("item", flat=True)):
        reports.delete()
        _stop_calling(items)


def allow_again(kind: str, target: int) -> None:
    """It was edited, so those whose reports were dismissed may object to the new words."""
    Report.objects.filter(kind=kind, target=target, dismissed=True).delete()


def move(source: Item, target: Item) -> None:
    """What was written in one item is now in another."""
    Report.objects.filter(item=source.pk).update(item=target.pk)
    _stop_calling({source.pk})


def relocate(kind: str, targets: Sequence[int], item_id: int) -> None:
    """These are now in that item."""
    reports = Report.objects.filter(kind=kind, target__in=Among(targets)).exclude(item=item_id)
    if items := set(reports.values_list("item", flat=True)):
        reports.update(item=item_id)
        _stop_calling(items)


def _to_judge(actor: User, report_id: int) -> Report:
    """To anyone but a moderator, a report is as unknown as one that does not exist."""
    try:
        found = Report.objects.waiting_for(Viewer.of(actor)).get(pk=report_id)
        REPORTABLE[found.kind].require_moderator(actor, found.item)
    except (Report.DoesNotExist, Forbidden):
        raise Unknown(_("There is no such report. It may have been settled.")) from None
    return found


def _stop_calling(item_ids: set[int]) -> None:
    """Withdraw the notifications of queues that are now empty."""
    busy = Report.objects.filter(item__in=item_ids, dismissed=False).values_list("item", flat=True)
    withdraw(map(_thread_key, item_ids - set(busy)))


def _thread_key(item_id: int) -> str:
    return f"reports:{item_id}"
