"""A plan's courses as plain text for plans/cards.html, where each lookup and tag costs time."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _

from courses.planning.checking import Kind, Offered
from courses.planning.plans.board import Card


class Shown(NamedTuple):
    """The template unpacks it, so the order matters."""

    id: str
    url: str
    code: str
    title: str
    look: str
    notes: str
    unsure: bool
    mark: str
    to_check: bool
    problems: list[str]
    card: Card


def shown(cards: Iterable[Card]) -> list[Shown]:
    unit, fixed, suggested, waived = _("cr"), _("Fixed"), _("Suggested"), _("Prerequisites waived")
    runs = {Offered.YES: _("Offered"), Offered.LIKELY: _("Likely offered")}
    found = []
    for card in cards:
        row, problems = card.row, [each.text for each in card.findings if each.blocks]
        notes = f"{row.credits:g} {unit}", runs.get(card.offered), waived if row.waived else None
        found.append(
            Shown(
                id=str(row.id),
                url=card.url,
                code=row.code,
                title="" if card.facts.title == card.facts.code else card.facts.title,
                look="plan-blocked" if problems else "plan-suggested" if row.suggested else "",
                notes=" · ".join(filter(None, notes)),
                unsure=any(each.kind == Kind.OFFERING_UNKNOWN for each in card.findings),
                mark=fixed if row.fixed else suggested if row.suggested else "",
                to_check=bool(card.to_check),
                problems=problems,
                card=card,
            )
        )
    return found
