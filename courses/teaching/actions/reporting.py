"""Reports of errors in the catalogue. No notification has an actor, who would be the reporter."""

from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from commons.accounts.models import User, active_staff
from commons.notifications.actions import Thread, notify, withdraw
from courses.catalogue.models import Course
from courses.teaching import rights
from courses.teaching.actions.inputs import cleaned
from courses.teaching.models import MAX_NOTE, ErrorReport
from recommender.errors import Refused, Unknown
from recommender.models import Viewer
from recommender.people import ties

REPORTS_PER_DAY = 10


@transaction.atomic
def report(actor: User, course: Course, text: str) -> ErrorReport:
    """The course's teachers hear of it, or staff if it has none. The same words count once."""
    if not (text := cleaned(text, MAX_NOTE)):
        raise Refused(_("Say what is wrong, and what it should be."))
    ties.lock(actor.person_id)
    own = ErrorReport.objects.filter(person=actor.person_id)
    if earlier := own.waiting().filter(listing__course=course, text=text).first():
        return earlier
    if own.filter(created__gt=timezone.now() - timedelta(days=1)).count() >= REPORTS_PER_DAY:
        raise Refused(_("You can send %d reports a day. Try again tomorrow.") % REPORTS_PER_DAY)
    listing = course.listings.latest("since", "-pk")
    made = ErrorReport.objects.create(listing=listing, person=actor.person, text=text)
    readers, queue = rights.teachers_of([course.pk])[course.pk], "my-courses"
    if not readers:
        readers, queue = set(active_staff().values_list("person", flat=True)), "catalogue-errors"
    words = _("An error was reported in %(code)s") % {"code": course}
    notify(readers - {actor.person_id}, words, reverse(queue), thread=Thread(made.thread))
    return made


@transaction.atomic
def settle(actor: User, report_id: int, state: str, reply: str = "") -> None:
    """Resolve or dismiss it, and tell the student. Only the first answer counts."""
    found = ErrorReport.objects.select_related("listing__course").filter(pk=report_id).first()
    if not (found and rights.may_edit(Viewer.of(actor), found.listing.course)):
        raise Unknown(_("There is no such report."))
    course, reply = found.listing.course, cleaned(reply, MAX_NOTE)
    outcomes: dict[str, str] = {
        ErrorReport.State.RESOLVED: _("Your report on %(code)s was resolved"),
        ErrorReport.State.DISMISSED: _("Your report on %(code)s was dismissed"),
    }
    if state not in outcomes:
        raise Refused(_("Choose to resolve or to dismiss the report."))
    if ErrorReport.objects.waiting().filter(pk=found.pk).update(state=state, reply=reply):
        withdraw([found.thread])
        url = reverse("report-error", args=[course.slug])
        notify([found.person_id], outcomes[state] % {"code": course}, url)
