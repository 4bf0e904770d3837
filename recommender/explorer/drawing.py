"""A step as HTML. The graph and the list are the same items, arranged by explorer.css.

Written here because a template's loop would cost more than all the rest of the step.
"""

from html import escape
from math import gcd
from typing import NamedTuple
from urllib.parse import quote

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from recommender.algorithms import placing
from recommender.explorer.nodes import SUMMARY, Node, name_of
from recommender.explorer.state import MOST_LIKED, MOST_UNLIKED
from recommender.explorer.steps import Step
from recommender.models import Domain


class Wall(NamedTuple):
    """In bricks. explorer.css has a class for each column and row."""

    width: int
    height: int
    aspect: float


# Each holds MOST_LIKED and SHOWN nodes together.
WALLS = {"wide": Wall(5, 7, 0.5), "narrow": Wall(3, 11, 0.6)}


class Drawing(NamedTuple):
    edges: SafeString
    nodes: SafeString


def draw(domain: Domain, step: Step, kept: str, as_graph: bool) -> Drawing:
    """`kept` is the end of the query string that every link carries on."""
    items = _items(domain, step, kept, as_graph)
    if not as_graph:
        rows = (f'<li data-item="{pk}">{inner}</li>' for pk, _kind, inner in items)
        return Drawing(SafeString(), SafeString("".join(rows)))
    wide, narrow = (placing.places(step.ties.similar, *wall) for wall in WALLS.values())
    pairs = [(a, b, step.ties.linked[a, b]) for a, b in placing.edges(*step.ties)]
    rows = (
        f'<li class="node {kind} x{x} y{y} nx{nx} ny{ny}" data-item="{pk}">{inner}</li>'
        for (pk, kind, inner), (x, y), (nx, ny) in zip(items, wide, narrow, strict=True)
    )
    edges = _lines("wide", wide, pairs) + _lines("narrow", narrow, pairs)
    return Drawing(SafeString(edges), SafeString("".join(rows)))


def _lines(wall: str, places: list[tuple[int, int]], pairs: list[tuple[int, int, bool]]) -> str:
    taken, paths = set(places), {True: "", False: ""}
    for a, b, linked in pairs:
        (x, y), (to_x, to_y) = places[a], places[b]
        across, down = to_x - x, to_y - y
        steps, bend = gcd(across, down), "L"
        # A straight line through a third node would seem to tie that one.
        if any((x + across * n // steps, y + down * n // steps) in taken for n in range(1, steps)):
            bend = f"Q{(x + to_x) / 2 + 1 + 2 * bool(down)} {y + to_y + 1 - 2 * (not down)} "
        paths[bool(linked)] += f"M{x + 1} {2 * y + 1}{bend}{to_x + 1} {2 * to_y + 1}"
    box = f"0 0 {2 * WALLS[wall].width} {2 * max(y for _x, y in places) + 2}"
    return (
        f'<svg class="edges {wall}" viewBox="{box}" preserveAspectRatio="none" aria-hidden="true">'
        f'<path class="alike" d="{paths[False]}"/><path class="linked" d="{paths[True]}"/></svg>'
    )


def _items(domain: Domain, step: Step, kept: str, as_graph: bool) -> list[tuple[int, str, str]]:
    """Each node's id, its class, and its label with its preview."""
    state, kept = step.state, escape(kept)
    now, filters = escape(state.query()), escape(state._replace(like=(), unlike=()).query())
    fresh = f"{filters and '&amp;'}{filters}{'' if as_graph else '&amp;view=list'}"
    more, less, expand, visit = _("More like this"), _("Less like this"), _("Expand"), _("Open")
    people, marked = _("%s people"), _("You asked for more like this")
    items = []
    for rank, node in enumerate([*step.liked, *step.results] if as_graph else step.results):
        pk, key, title = (
            node.item["id"],
            quote(node.item["key"]),
            escape(name_of(domain, node.item["key"], node.item["title"])),
        )
        link = f'<a rel="nofollow" aria-describedby="n{pk}" class="btn btn-sm btn-'
        actions = ""
        if node.card and len(state.like) < MOST_LIKED:
            actions += f'{link}soft" href="?{now}&amp;like={key}{kept}">{more}</a>'
        if node.card and len(state.unlike) < MOST_UNLIKED:
            actions += f'{link}quiet" href="?{now}&amp;unlike={key}{kept}">{less}</a>'
        if node.card or len(state.like) + len(state.unlike) > 1:
            actions += f'{link}quiet" href="?like={key}{fresh}">{expand}</a>'
        if url := domain.url(node.item):
            actions += f'{link}quiet" href="{escape(url)}" hx-boost="false">{visit}</a>'
        size = node.item["size"]
        facts = " · ".join(filter(None, [node.category, size > 1 and people % f"{size:,}"]))
        breakable = title.replace("_", "_<wbr>")
        label = f'<button type="button" tabindex="0" id="n{pk}"><span>{breakable}</span></button>'
        inner = (
            f'{label if as_graph else ""}<div class="peek"><div class="about">'
            f"""<strong{"" if as_graph else f' id="n{pk}"'}>{title}</strong>"""
            f"<small>{escape(facts)}</small>{_summary(node)}"
            f'<p class="why">{escape(node.card.reason) if node.card else marked}</p></div>'
            f'<div class="row-actions">{actions}</div></div>'
        )
        best = "best" if rank < len(step.liked) + 5 else ""
        items.append((pk, best if node.card else "liked", inner))
    return items


def _summary(node: Node) -> str:
    text = node.text
    if len(text) > SUMMARY:
        text = text[:SUMMARY].rsplit(" ", 1)[0] + "…"
    return text and f"<p>{escape(text)}</p>"
