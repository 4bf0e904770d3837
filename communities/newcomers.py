"""What counts towards a new account's daily limits."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from django.db.models import Q
from django.db.models.functions import Coalesce

from commons.accounts.models import User
from communities.models import Membership, Post
from recommender.algorithms.spam.words import hosts, plain
from recommender.models import SITE_REALM
from recommender.newcomers import require_allowance


def allow_post(actor: User, text: str) -> None:
    def posts(since: datetime) -> Iterable[datetime]:
        own = Post.objects.filter(author=actor.person_id, created__gt=since)
        return own.values_list("created", flat=True)

    require_allowance(SITE_REALM, actor.person_id, "posts", posts)
    allow_links(actor, text)


def allow_links(actor: User, text: str, before: str = "") -> None:
    """`before` is the text that an edit replaces."""

    def links(since: datetime) -> Iterator[datetime]:
        own = Post.objects.filter(Q(created__gt=since) | Q(edited__gt=since), author=actor.person)
        for written, time in own.values_list("text", Coalesce("edited", "created")):
            yield from [time] * _links(written)

    require_allowance(SITE_REALM, actor.person_id, "links", links, _links(text) - _links(before))


def allow_community(actor: User) -> None:
    def founded(since: datetime) -> Iterable[datetime]:
        own = Membership.objects.filter(person=actor.person_id, role=Membership.Role.OWNER)
        recent = own.filter(joined__gt=since, community__created__gt=since)
        return recent.values_list("community__created", flat=True)

    require_allowance(SITE_REALM, actor.person_id, "communities", founded)


def _links(text: str) -> int:
    return len(hosts(plain(text)))
