"""From what someone typed to a Tag."""

import unicodedata
from collections.abc import Iterable

from django.utils.translation import gettext as _

from recommender.errors import Refused
from recommender.models import Tag
from recommender.models.tags import MAX_TAG
from recommender.sql import Among

# Some scripts and emoji need these two. Other invisible characters only disguise a word.
_JOINERS = "\u200c\u200d"


def cleaned(typed: str, longest: int = MAX_TAG) -> str:
    name = " ".join(typed.split())
    if len(name) > longest:
        raise Refused(_("A tag has at most %d characters.") % longest)
    if any(unicodedata.category(c) in ("Cc", "Cf", "Cs") for c in name if c not in _JOINERS):
        raise Refused(_("A tag cannot hold invisible characters. Type it again."))
    if not name.strip(f"{_JOINERS} "):
        raise Refused(_("Type a tag first."))
    return name


def stored(realm: str, name: str) -> Tag | None:
    key = Tag.key_of(name)
    if "\0" in key:
        return None
    return Tag.objects.select_related("synonym_of").filter(realm=realm, key=key).first()


def created(realm: str, names: Iterable[str]) -> dict[str, Tag]:
    """The tag of each cleaned name. A new one keeps the spelling that comes first."""
    keys = {name: Tag.key_of(name) for name in names}
    spellings = {key: name for name, key in reversed(keys.items())}
    new = (Tag(realm=realm, key=key, name=spellings[key]) for key in sorted(spellings))
    Tag.objects.bulk_create(new, ignore_conflicts=True)
    found = Tag.objects.filter(realm=realm, key__in=Among(list(spellings), text=True))
    by_key = {tag.key: tag for tag in found}
    return {name: by_key[key] for name, key in keys.items()}
