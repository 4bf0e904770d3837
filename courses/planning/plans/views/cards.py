"""A plan's courses for plans/cards.html. A template draws dozens of them too slowly."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from courses.planning.checking import Kind, Offered
from courses.planning.plans.board import Card

_FACE = (
    '<a class="plan-name" href="{url}" draggable="false">'
    '<span class="code">{code}</span> {title}</a>'
    '<a class="plan-change" href="{edit}#editor" hx-get="{edit}" draggable="false"'
    ' aria-label="{change} {code}"{focus}>⋯</a>'
    '<p class="plan-notes">{notes}</p>'
)


class Shown(NamedTuple):
    id: str
    look: str
    face: SafeString
    problems: list[str]
    card: Card


def shown(cards: Iterable[Card], base: str, focused: str) -> Iterator[Shown]:
    """`base` is the plan's address, and `focused` the id of the course that takes the focus."""
    change, unit = _("Move or change"), _("cr")
    runs = {Offered.YES: _("Offered"), Offered.LIKELY: _("Likely offered")}
    for card in cards:
        row, problems = card.row, [each.text for each in card.findings if each.blocks]
        notes = " · ".join(filter(None, [f"{row.credits:g} {unit}", runs.get(card.offered)]))
        face = format_html(
            _FACE,
            url=card.url,
            code=row.code,
            title="" if card.facts.title == card.facts.code else card.facts.title,
            edit=f"{base}?open={row.id}",
            change=change,
            focus=" autofocus" if str(row.id) == focused else "",
            notes=_marked(notes, card),
        )
        look = "plan-blocked" if problems else "plan-suggested" if row.suggested else ""
        yield Shown(str(row.id), look, face, problems, card)


def _marked(notes: str, card: Card) -> str:
    row = card.row
    if any(each.kind == Kind.OFFERING_UNKNOWN for each in card.findings):
        notes = format_html("{} · <i>{}</i>", notes, _("Offering unknown"))
    if row.waived:
        notes = format_html("{} · {}", notes, _("Prerequisites waived"))
    if row.fixed or row.suggested:
        notes = format_html("{} · <b>{}</b>", notes, _("Fixed") if row.fixed else _("Suggested"))
    if card.to_check:
        link = '{} <a class="plan-warned" href="#by-hand-{}" draggable="false">{}</a>'
        notes = format_html(link, notes, row.id, _("Check by hand"))
    return notes
