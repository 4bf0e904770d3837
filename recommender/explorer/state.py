"""What someone has marked and filtered by. An address, a request and a profile all hold this."""

from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import quote

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from recommender.errors import Refused, Unknown
from recommender.models import DOMAINS, Domain, Viewer, domain_of
from recommender.models.catalogue import MAX_CATEGORY, MAX_KEY
from recommender.models.tags import MAX_TAG

MOST_LIKED, MOST_UNLIKED = 8, 12
# By how many people hold the item.
SIZES = {
    "tiny": (gettext_noop("Under 20 people"), 0, 19),
    "small": (gettext_noop("20 to 99 people"), 20, 99),
    "medium": (gettext_noop("100 to 999 people"), 100, 999),
    "large": (gettext_noop("1,000 people or more"), 1000, None),
}


class State(NamedTuple):
    # The keys of items.
    like: tuple[str, ...] = ()
    unlike: tuple[str, ...] = ()
    category: str = ""
    size: str = ""
    level: str = ""
    tag: str = ""

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> "State":
        """Checked, and without repeats. An item that is marked both ways counts as liked."""
        like = tuple(dict.fromkeys(filter(None, values.get("like", ()))))
        unlike = tuple(k for k in dict.fromkeys(values.get("unlike", ())) if k and k not in like)
        if len(like) > MOST_LIKED or len(unlike) > MOST_UNLIKED:
            raise Refused(
                _("Mark at most %(liked)d items “more like this” and %(unliked)d “less like this”.")
                % {"liked": MOST_LIKED, "unliked": MOST_UNLIKED}
            )
        category, size, level, tag = (values.get(name) or "" for name in cls._fields[2:])
        checks = {
            "like": all(len(key) <= MAX_KEY and "\0" not in key for key in like),
            "unlike": all(len(key) <= MAX_KEY and "\0" not in key for key in unlike),
            "category": len(category) <= MAX_CATEGORY and "\0" not in category,
            "tag": len(tag) <= MAX_TAG and "\0" not in tag,
            "size": size in ("", *SIZES),
            "level": not level or (level.isdecimal() and len(level) < 7),
        }
        if wrong := ", ".join(name for name, is_right in checks.items() if not is_right):
            raise Refused(_("This link has a wrong value for: %(names)s.") % {"names": wrong})
        return cls(like, unlike, category, size, level, tag.strip())

    def filters(self) -> dict[str, Any]:
        """As a Query takes them."""
        _label, least, most = SIZES.get(self.size, ("", None, None))
        level = int(self.level) if self.level else None
        given = {"category": self.category, "min_size": least, "max_size": most, "level": level}
        given["tag"] = self.tag
        return {name: value for name, value in given.items() if value not in ("", None)}

    def pairs(self) -> list[tuple[str, str]]:
        marks = [("like", key) for key in self.like] + [("unlike", key) for key in self.unlike]
        return marks + [pair for pair in zip(self._fields[2:], self[2:], strict=True) if pair[1]]

    def query(self) -> str:
        return "&".join(f"{name}={quote(value)}" for name, value in self.pairs())


def explorable(viewer: Viewer, catalogue: str) -> Domain:
    """The site's own catalogues are for everyone, and a third party's for staff."""
    if catalogue not in DOMAINS and not viewer.is_staff:
        raise Unknown(_("There is no catalogue “%(key)s”.") % {"key": catalogue})
    return domain_of(catalogue)
