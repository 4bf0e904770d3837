"""Friendships and blocks. Each function runs inside its caller's transaction."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from recommender.errors import Unknown
from recommender.models import Block, FriendRequest, Friendship, Person


def lock(*person_ids: int) -> list[Person]:
    """The people as they are now, in the order given, held until the transaction ends."""
    rows = Person.objects.filter(pk__in=person_ids).order_by("pk").select_for_update(no_key=True)
    found = {person.pk: person for person in rows}
    if found.keys() != set(person_ids):
        raise Unknown(_("There is no such person."))
    return [found[pk] for pk in person_ids]


def befriend(one: int, other: int) -> None:
    _settle(one, other, ended=False)
    _requests_between(one, other).delete()


def part(one: int, other: int) -> None:
    """They are not friends, and no import makes them so."""
    _settle(one, other, ended=True)


def block(person: int, blocked: int) -> None:
    Block.objects.get_or_create(person_id=person, blocked_id=blocked)
    part(person, blocked)
    FriendRequest.objects.filter(sender=person, recipient=blocked).delete()
    # Kept, because a request that vanished would tell its sender.
    FriendRequest.objects.filter(sender=blocked, recipient=person).update(declined=True)


def move(history: Person, heir: Person) -> None:
    """What the heir has settled with someone stands, unless either of them blocks the other."""
    settled = {heir.pk, *Friendship.objects.others(heir.pk).values_list("other", flat=True)}
    Friendship.objects.bulk_create(
        Friendship(**Friendship.pair(heir.pk, other), ended=ended)
        for other, ended in Friendship.objects.others(history.pk).values_list("other", "ended")
        if other not in settled
    )
    blocks = Block.objects.filter(Q(person=history) | Q(blocked=history))
    for pair in blocks.values_list("person", "blocked"):
        if heir.pk not in pair:
            block(*(heir.pk if pk == history.pk else pk for pk in pair))
    for other in Friendship.objects.current().others(heir.pk).values_list("other", flat=True):
        if other not in settled:
            _requests_between(heir.pk, other).delete()


def _settle(one: int, other: int, ended: bool) -> None:
    row = Friendship(**Friendship.pair(one, other), ended=ended)
    Friendship.objects.bulk_create(
        [row], update_conflicts=True, unique_fields=["first", "second"], update_fields=["ended"]
    )


def _requests_between(one: int, other: int) -> QuerySet[FriendRequest]:
    return FriendRequest.objects.filter(sender__in=(one, other), recipient__in=(one, other))
