"""The small parts of programs/progress.html. A template draws a hundred of them too slowly."""

from functools import lru_cache

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import mark_safe
from django.utils.translation import get_language, gettext_noop
from django.utils.translation import gettext as _

from commons.content.templatetags.icons import icon
from courses.planning.programs import wording
from courses.planning.programs.outline import Unit
from courses.planning.programs.pools import Traits
from courses.planning.programs.standing import Standing, State

register = template.Library()

_SHOWN_FILLERS = 6
# The class, icon and words of each.
_STATES = {
    State.DONE: ("good", "check", gettext_noop("Done")),
    State.PLANNED: ("planned", "calendar", gettext_noop("Planned")),
    State.CHECK: ("check", "hand", gettext_noop("Check by hand")),
    State.MISSING: ("open", "", gettext_noop("Would count")),
}


@register.filter
def state(standing: Standing) -> str:
    if standing.met:
        return _badge(standing.state, get_language())
    left = f"{standing.unmet_parts if standing.parts else standing.missing:g}"
    if standing.part.unit == Unit.CREDITS:
        left = wording.credits(standing.missing)
    return _("%s to go") % left


@register.filter
def bar(standing: Standing) -> str:
    """Hidden from screen readers, since the words beside it say the same."""
    return format_html(
        '<svg class="degree-bar" aria-hidden="true"><rect class="planned" width="{1}%"'
        ' height="100%"/><rect class="done" width="{0}%" height="100%"/></svg>',
        *standing.bar,
    )


@register.filter
def chip(course: Traits, done: bool) -> str:
    return _chip(course, State.DONE if done else State.PLANNED, get_language())


@register.filter
def chips(standing: Standing) -> str:
    """What counts toward a leaf, and the first of the courses that would."""
    language = get_language()
    shown = [
        *((p.traits, State.DONE if done else State.PLANNED) for p, done in standing.counted),
        *((course, State.MISSING) for course in standing.fillers[:_SHOWN_FILLERS]),
    ]
    return mark_safe("".join(_chip(*each, language) for each in shown))


@register.filter
def has_more(standing: Standing) -> bool:
    return len(standing.fillers) > _SHOWN_FILLERS


@register.filter
def slots(standing: Standing) -> str:
    """One chip for each course of an `all`."""
    return mark_safe("".join(map(_slot, standing.parts)))


def _slot(slot: Standing) -> str:
    if slot.pieces or len(slot.fillers) == 1:
        return chips(slot)
    if slot.fillers:
        links = ((course.url, course.title, course.code) for course in slot.fillers)
        ways = format_html_join(
            format_html(" {} ", _("or")), '<a href="{}" title="{}">{}</a>', links
        )
        face = format_html('<span class="visually-hidden">{}:</span>{}', _("Would count"), ways)
    elif slot.searched:
        why = _("counts elsewhere, or is not in the catalogue")
        face = format_html("{} <small>{}</small>", slot.part.rule, why)
    else:
        face = format_html("{}", slot.part.rule)
    return format_html('<li><span class="chip chip-open">{}</span></li>', face)


@lru_cache(maxsize=64)
def _badge(state: State, language: str) -> str:
    look, symbol, words = _STATES[state]
    return format_html('<span class="chip chip-{}">{} {}</span>', look, icon(symbol, 14), _(words))


@lru_cache(maxsize=4096)
def _chip(course: Traits, state: State, language: str) -> str:
    look, symbol, words = _STATES[state]
    face = format_html(
        '{}<span class="visually-hidden">{}:</span>{}',
        symbol and icon(symbol, 13),
        _(words),
        course.code or course.title,
    )
    if not course.slug:
        return format_html('<li><span class="chip chip-{}">{}</span></li>', look, face)
    link = '<li><a class="chip chip-{}" href="{}" title="{}">{}</a></li>'
    return format_html(link, look, course.url, course.title, face)
