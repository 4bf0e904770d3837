"""Asking several kinds at once. The text is corrected only if none of them finds anything."""

from collections.abc import Mapping
from itertools import chain, zip_longest
from typing import NamedTuple

from recommender.clicks.rewrites import completions
from recommender.models import Viewer
from recommender.search.engine import together
from recommender.search.spelling import forgiving
from socialsite.search.kinds import Kind, Result

# A short list is read at a glance. Kinds that have little leave their room to the others.
SUGGESTIONS = 8
COMPLETIONS = 3

Group = tuple[str, list[Result]]


class Answer(NamedTuple):
    # By kind, without the kinds that have none.
    results: dict[str, list[Result]]
    # What they are the results of, if not of what was typed.
    corrected: str | None


def find(
    kinds: Mapping[str, Kind], viewer: Viewer, text: str, limit: int, offset: int, exact: bool
) -> Answer:
    """The limit and the offset apply to each kind."""

    def groups(text: str, limit: int, offset: int) -> list[Group]:
        found = ((name, kind.find(viewer, text, limit, offset)) for name, kind in kinds.items())
        return [group for group in found if group[1]] if text else []

    sources = [] if exact else [kind.titles(viewer) for kind in kinds.values()]
    with together():
        found, corrected = forgiving(groups, sources, text.strip(), limit, offset)
    return Answer(dict(found), corrected)


def suggest(kinds: Mapping[str, Kind], viewer: Viewer, text: str) -> Answer:
    """Each kind's best, then each one's second best, until there are SUGGESTIONS."""
    offering = {name: its._replace(find=its.suggest) for name, its in kinds.items() if its.suggest}
    found, corrected = find(offering, viewer, text, SUGGESTIONS, 0, exact=False)
    turns = [name for rank in range(SUGGESTIONS) for name in found if rank < len(found[name])]
    taken = turns[:SUGGESTIONS]
    return Answer({name: its[: taken.count(name)] for name, its in found.items()}, corrected)


def completed(kinds: Mapping[str, Kind], text: str) -> list[str]:
    """Searches that others have made, and that begin with the text."""
    domains = [kind.domain for kind in kinds.values() if kind.domain]
    turns = zip_longest(*(completions(domain, text, COMPLETIONS) for domain in domains))
    return list(dict.fromkeys(filter(None, chain(*turns))))[:COMPLETIONS]
