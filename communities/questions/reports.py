"""The reports, and the words that go with their figures."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from commons.accounts.models import User
from commons.site.permissions import require_staff
from communities.models import CATALOGUE
from communities.questions.findings import Finding
from communities.questions.picks import picks
from communities.questions.staying import staying
from communities.questions.unjoined import unjoined
from recommender.errors import Unknown
from recommender.models import Likeness


class Report(NamedTuple):
    label: Any
    question: Any
    about: Any
    findings: Callable[[], list[Finding]]


def _likeness() -> list[Finding]:
    days = Likeness.objects.filter(catalogue__key=CATALOGUE).order_by("day")
    return [
        Finding("likeness", day.isoformat(), None, value, max(value - margin, 0), value + margin)
        for day, value, margin in days.values_list("day", "value", "margin")
    ]


REPORTS = {
    "picks": Report(
        _("Owners’ picks"),
        _("Do owners’ picks do better than computed cards?"),
        _(
            "The last 30 days. Pins come first, and first places draw clicks whatever is in them, "
            "so pins are compared with computed cards in the same positions."
        ),
        picks,
    ),
    "staying": Report(
        _("Staying"),
        _("Do people who join from a recommendation stay?"),
        _(
            "Joins made on this site in the last 180 days, once their 7 or 30 days have passed. "
            "People choose how they join, so a difference need not be the recommendation’s doing."
        ),
        staying,
    ),
    "unjoined": Report(
        _("Clicked, not joined"),
        _("Which communities are clicked but not joined?"),
        _(
            "The last 30 days. A low share can mean that a card promises what the page does not "
            "keep, or that requests to join go unanswered."
        ),
        unjoined,
    ),
    "likeness": Report(
        _("Likeness"),
        _("Are communities growing more alike?"),
        _(
            "How much of their membership two communities share, averaged over all pairs. "
            "It also rises when people simply join more, so it cannot show the cause."
        ),
        _likeness,
    ),
}

MEASURES = {
    "opened": (_("Opened"), _("Of the cards that were shown.")),
    "joined": (_("Joined"), _("Of signed-in people who opened one that they were not in.")),
    "community": (_("Least joined"), _("Those whose share is most surely low come first.")),
    "member_7": (_("Still a member after 7 days"), _("Of those who joined.")),
    "member_30": (_("Still a member after 30 days"), _("Of those who joined.")),
    "active_7": (_("Active after 7 days"), _("Stayed, and visited or posted on days 1 to 7.")),
    "active_30": (_("Active after 30 days"), _("Stayed, and visited or posted on days 24 to 30.")),
    "glad": (_("Glad they joined"), _("Of those who answered the survey, counted in tens.")),
    "likeness": (_("Likeness"), _("0% if no two share a member, 100% if all have the same.")),
}
GROUPS = {
    "pinned": _("Owners’ picks"),
    "computed": _("Computed cards"),
    "recommended": _("From a recommendation"),
    "other": _("Other joins"),
    "all": _("All communities"),
}


def findings_of(actor: User, name: str) -> list[Finding]:
    require_staff(actor)
    if name not in REPORTS:
        raise Unknown(
            _("There is no such report. Choose from: %(known)s.") % {"known": ", ".join(REPORTS)}
        )
    return REPORTS[name].findings()
