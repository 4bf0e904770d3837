"""Deciding who is a spammer, and taking that back."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from recommender.builds.actions import forget
from recommender.errors import Refused, Unknown
from recommender.models import Domain, Person, Verdict, Viewer
from recommender.models.accounts import accounts_of
from recommender.models.domain import require_manager
from recommender.people import suspension
from recommender.people.identity import domains_of
from recommender.spam.posts import posts_in_realm
from recommender.sql import Among

MAX_AT_ONCE = 500


class Changes(NamedTuple):
    suspended: list[int]
    lifted: list[int]


def decide(actor: Viewer, domain: Domain, ids: Sequence[int], spam: bool | None) -> int:
    """Mark people as spammers or as none, or undo that with None. Returns how many they are."""
    require_manager(actor, domain.key)
    ids = sorted(set(ids))
    if not 0 < len(ids) <= MAX_AT_ONCE:
        raise Refused(_("Choose from 1 to %d accounts.") % MAX_AT_ONCE)
    accounts = accounts_of(domain.realm)
    with transaction.atomic():
        accounts.lock()
        if Person.objects.filter(realm=domain.realm, pk__in=Among(ids)).count() < len(ids):
            raise Unknown(_("There is no such person."))
        if spam and (staff := accounts.staff(ids)):
            name = Person.objects.get(pk=min(staff))
            raise Refused(_("%s is staff, and cannot be marked as a spammer.") % name)
        if not spam:
            _show_posts(domain, ids if spam is False else _spammers_among(ids))
        changes = record(domain, dict.fromkeys(ids, spam), judge=actor.person_id)
    spread(domain, changes)
    return len(ids)


def overrule(domain: Domain, person_id: int, judge: int) -> None:
    """Their suspension has been lifted by other means, which no import may undo."""
    _show_posts(domain, _spammers_among([person_id]))
    cleared = Verdict.objects.filter(person=person_id, spam=False).exists()
    record(domain, {person_id: False if cleared else None}, judge=judge)


def record(
    domain: Domain,
    verdicts: Mapping[int, bool | None],
    judge: int | None = None,
    imported: bool = False,
) -> Changes:
    """Inside a transaction, which has checked that no spammer is staff. `spread` follows."""
    ids = list(verdicts)
    people = Person.objects.filter(pk__in=Among(ids)).select_for_update(no_key=True).order_by("pk")
    is_out = dict(people.values_list("pk", "suspended"))
    earlier = Verdict.objects.filter(person__in=Among(ids))
    ours = set(earlier.filter(suspends=True).values_list("person", flat=True))
    changes = Changes(
        [pk for pk in ids if verdicts[pk] and not is_out[pk]],
        [pk for pk in ids if not verdicts[pk] and pk in ours],
    )
    ours = ours.union(changes.suspended).difference(changes.lifted)
    earlier.delete()
    Verdict.objects.bulk_create(
        Verdict(person_id=pk, spam=spam, imported=imported, suspends=pk in ours, judge_id=judge)
        for pk, spam in verdicts.items()
    )
    suspension.suspend(domain.realm, changes.suspended, judge, _("Spam"))
    suspension.lift(domain.realm, changes.lifted)
    for each in domains_of(domain.realm) or [domain]:
        each.mark_changed()
    return changes


def spread(domain: Domain, changes: Changes) -> None:
    suspension.spread(changes.lifted, False)
    suspension.spread(changes.suspended, True)
    if changes.suspended:
        forget(domain.key)


def _spammers_among(ids: Sequence[int]) -> list[int]:
    spammers = Verdict.objects.filter(person__in=Among(ids), spam=True)
    return list(spammers.values_list("person", flat=True))


def _show_posts(domain: Domain, ids: Sequence[int]) -> None:
    for posts in posts_in_realm(domain):
        posts.rows().filter(person__in=Among(ids), spam=True).update(spam=None)
