"""A score in plain words. Tags and ratings are never named, since only their giver sees them."""

from collections.abc import Sequence

import numpy as np
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from recommender.algorithms.spam import words
from recommender.builds.store import Published

MOST_REASONS = 4
MOST_QUOTED = 3
# Evidence that adds less than this to the log-odds is not worth a moderator's time.
WORTH = 0.4


def reasons(part: Published, position: int, texts: Sequence[str]) -> list[str]:
    """The strongest first. Words and sites are quoted only from `texts`, which the viewer sees."""
    added = dict(zip(part.details["parts"], part.arrays["parts"][position].tolist(), strict=True))
    facts = dict(zip(part.details["facts"], part.arrays["facts"][position].tolist(), strict=True))
    added["words"] += added.pop("characters")
    strongest = sorted(added, key=added.__getitem__, reverse=True)[:MOST_REASONS]
    text = words.plain(" ".join(texts))
    return [
        _reason(part, name, facts.get(name, 0), text) for name in strongest if added[name] >= WORTH
    ]


def _reason(part: Published, name: str, count: int, text: str) -> str:
    if name == "words":
        own = [word for word in words.words(text) if "http" not in word]
        quoted = ", ".join(f"“{word}”" for word in _telling(own, part.arrays[name]))
        return _("Writes like spammers: %s") % quoted if quoted else _("Writes like spammers")
    if name == "domains":
        named = ", ".join(_telling(words.domains(text), part.arrays[name]))
        return _("Links where spammers do: %s") % named if named else _("Links where spammers do")
    plain = {
        "flagged": _("Has a post that was labelled as spam"),
        "tagged": _("Gives the same tags as spammers"),
        "chosen": _("Chose the same things as spammers"),
        "length": _("Posts are about as long as spammers’"),
    }
    return plain.get(name) or _counted(name, count) % {"n": count}


def _counted(name: str, n: int) -> str:
    return {
        "links": ngettext("Links in %(n)d post", "Links in %(n)d posts", n),
        "repeats": ngettext("Repeated a post %(n)d time", "Repeated a post %(n)d times", n),
        "copies": ngettext(
            "%(n)d other account posted the same text",
            "%(n)d other accounts posted the same text",
            n,
        ),
        "pace": _("Did %(n)d things within ten minutes"),
        "crowd": _("One of %(n)d accounts that chose exactly the same things on the same days"),
        "posts": ngettext("Wrote %(n)d post", "Wrote %(n)d posts", n),
        "joins": ngettext("Joined %(n)d time", "Joined %(n)d times", n),
        "ratings": ngettext("Gave %(n)d rating", "Gave %(n)d ratings", n),
        "tags": ngettext("Gave %(n)d tag", "Gave %(n)d tags", n),
        "feedback": ngettext("Had %(n)d interaction", "Had %(n)d interactions", n),
    }[name]


def _telling(tokens: Sequence[str], weights: np.ndarray) -> list[str]:
    """Those with the most weight, without one that overlaps a stronger one."""
    weight = dict(zip(tokens, weights[words.columns(tokens)].tolist(), strict=True))
    chosen: list[str] = []
    said: set[str] = set()
    for token in sorted(weight, key=weight.__getitem__, reverse=True):
        if weight[token] <= 0 or len(chosen) == MOST_QUOTED:
            break
        if len(token) > 2 and said.isdisjoint(its := token.lstrip(".").split()):
            chosen.append(token)
            said.update(its)
    return chosen
