"""A member's changes to their own taste."""

from typing import Any

from django.db import transaction

from commons.accounts.models import User
from communities.domain import DOMAIN
from communities.models import Community
from recommender.models import Taste
from recommender.people import ties
from recommender.serving import taste


def change(actor: User, **fields: Any) -> None:
    """Replace any of `interests`, `words`, `favoured` and `implicit`."""
    if "words" in fields:
        fields["words"] = {word.lower(): weight for word, weight in fields["words"].items()}
    if "favoured" in fields:
        fields["favoured"] = sorted(set(fields["favoured"]))
    taste.change(DOMAIN, actor.person_id, **fields)


@transaction.atomic
def weigh_word(actor: User, word: str, weight: int) -> None:
    """1 for more of it, -1 for less, and 0 to leave it to their history again."""
    word = word.strip().lower()
    others = {other: held for other, held in _locked(actor).words.items() if other != word}
    change(actor, words=others | {word: weight} if weight else others)


@transaction.atomic
def set_ignored(actor: User, community: Community, ignored: bool) -> None:
    others = [pk for pk in _locked(actor).ignored if pk != community.pk]
    taste.change(DOMAIN, actor.person_id, ignored=[*others, community.pk] if ignored else others)


def set_dismissed(actor: User, community: Community, dismissed: bool) -> None:
    (taste.dismiss if dismissed else taste.undismiss)(DOMAIN, actor.person_id, community)


def _locked(actor: User) -> Taste:
    ties.lock(actor.person_id)
    return taste.taste_of(DOMAIN, actor.person_id)
