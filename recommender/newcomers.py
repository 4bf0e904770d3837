"""Daily limits for new accounts, which protect a site that has no labels to learn from yet."""

from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from math import ceil

from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from recommender.errors import Refused, TooFast
from recommender.models.accounts import accounts_of

NEW_FOR, DAY = timedelta(days=7), timedelta(days=1)
# Several times what a keen newcomer does.
LIMITS = {
    "posts": (100, gettext_noop("A new account can write %d posts a day.")),
    "links": (40, gettext_noop("A new account can post %d links a day.")),
    "communities": (20, gettext_noop("A new account can start %d communities a day.")),
    "tags": (300, gettext_noop("A new account can add %d tags a day.")),
}


def require_allowance(
    realm: str,
    person_id: int,
    what: str,
    done_since: Callable[[datetime], Iterable[datetime]],
    adding: int = 1,
) -> None:
    """`done_since` gives the time of each such thing that the person has done since a moment."""
    if adding < 1 or not accounts_of(realm).is_new(person_id):
        return
    (most, words), now = LIMITS[what], timezone.now()
    rule = _(words) % most
    if adding > most:
        raise Refused(f"{rule} {_('Leave some out.')}")
    times = sorted(done_since(now - DAY))
    if (over := len(times) + adding - most) > 0:
        wait = max(times[over - 1] + DAY - now, timedelta(minutes=1))
        advice = _("Try again in %s.") % timeuntil(now + wait, now)
        raise TooFast(f"{rule} {advice}", ceil(wait.total_seconds()))
