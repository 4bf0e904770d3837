"""Why a course is not in a student's advice, or where it is."""

from dataclasses import replace
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from courses.advice.advising import Advice
from courses.advice.wishes import FILTERS
from courses.catalogue.choices import as_filters
from courses.catalogue.models import Course
from courses.domain import DOMAIN
from recommender.errors import Refused
from recommender.models import ANONYMOUS
from recommender.serving.filters import Gate
from recommender.serving.histories import histories
from recommender.serving.query import MAX_SEEN
from recommender.serving.scorers import FALLBACK

_FILTERED = {
    "subject": gettext_noop("Your subject filter leaves it out."),
    "level": gettext_noop("Your level filter leaves it out."),
    "credits": gettext_noop("Your credits filter leaves it out."),
    "requirement": gettext_noop("Your requirement filter leaves it out."),
    "tag": gettext_noop("Your tag filter leaves it out."),
    "workload": gettext_noop("Your workload filter leaves it out, or its workload is not known."),
}


class Cause(NamedTuple):
    # A `screening.Note`'s, or one of: retired, taken, dismissed, filtered, unscored, ranked.
    kind: str
    text: str


class Whereabouts(NamedTuple):
    course: Course
    causes: list[Cause]
    # From 1, if it is in the list.
    rank: int | None = None


def whereabouts(advice: Advice, code: str) -> Whereabouts:
    if advice.friend:
        raise Refused(_("You can only ask that about your own advice."))
    course = Course.objects.find(code)
    if causes := _kept_out(advice, course):
        return Whereabouts(course, causes)
    cards = replace(advice, limit=MAX_SEEN, seen=()).listing.cards
    rank = next((at for at, card in enumerate(cards, 1) if card.item["id"] == course.pk), None)
    card = cards[rank - 1] if rank else None
    # If the list is cut before the workflow runs out, the course may yet be in it.
    if (card or cards[-1]).source == FALLBACK:
        # The same words for none and for four, or they would count a small group.
        text = _(
            "“%(title)s” has nothing to say of it: it does not match, or fewer than %(least)d "
            "of that group have taken or rated it."
        )
        words = {"title": advice.wish.workflow.title, "least": DOMAIN.min_raters}
        causes.append(Cause("unscored", text % words))
    if card:
        words = {"rank": ordinal(rank), "reason": card.reason}
        causes.append(Cause("ranked", _("It is ranked %(rank)s. %(reason)s.") % words))
    else:
        causes.append(Cause("ranked", _("It is not among the first %d.") % MAX_SEEN))
    return Whereabouts(course, causes, rank)


def _kept_out(advice: Advice, course: Course) -> list[Cause]:
    if course.retired:
        return [Cause("retired", _("It is no longer in the catalogue."))]
    (history,) = histories(DOMAIN, [advice.actor.person_id], DOMAIN.scale)
    if course.pk in history.dismissed:
        return [Cause("dismissed", _("You marked it “Not interested”."))]
    if course.pk in history.excluded - advice.again:
        return [Cause("taken", _("It is already in your record."))]
    advice.screen([course.pk])
    causes = [Cause(note.kind, note.text) for note in advice.screen.notes[course.pk] if note.bars]
    for name in (name for name in FILTERS if name in advice.wish.chosen):
        alone = Gate(DOMAIN, ANONYMOUS, as_filters({name: advice.wish.chosen[name]}))
        if alone.check([course.pk]) == [None]:
            causes.append(Cause("filtered", _(_FILTERED[name])))
    return causes
