"""Saving, revising and deleting profiles. Nobody but its owner learns that one exists."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from recommender.errors import Forbidden, Refused, Unknown
from recommender.explorer import nodes
from recommender.explorer.state import State, explorable
from recommender.models import Domain, Person, Profile, Viewer, domain_of
from recommender.models.profiles import MAX_NAME
from recommender.people import ties
from recommender.sql import compiled

MOST_PROFILES = 50


@transaction.atomic
def save(actor: Viewer, catalogue: str, name: str, state: State, pk: int | None = None) -> Profile:
    """A new profile, or else the actor's profile `pk` revised."""
    domain, name = explorable(actor, catalogue), " ".join(name.split())
    if actor.person_id is None:
        raise Forbidden(_("Sign in to save a profile."))
    # One at a time for each person, so that a double submit finds the first one's row.
    ties.lock(actor.person_id)
    profile = own(actor, catalogue, pk) if pk is not None else Profile(person_id=actor.person_id)
    if not 0 < len(name) <= MAX_NAME or "\0" in name:
        raise Refused(_("Give the profile a name of up to %d characters.") % MAX_NAME)
    state = _visible(state, nodes.marked(domain, actor, [*state.like, *state.unlike]))
    if not state.like:
        raise Refused(_("Choose something to start from before you save a profile."))
    others = _of(actor.person_id, catalogue).exclude(pk=pk or 0)
    if namesake := others.filter(name=name).first():
        if pk is None and State.of(namesake.state) == state:
            return namesake
        raise Refused(_("You already have a profile called “%s”. Choose another name.") % name)
    if others.count() >= MOST_PROFILES:
        raise Refused(_("You can keep %d profiles here. Delete one first.") % MOST_PROFILES)
    profile.catalogue, profile.name, profile.state = domain.catalogue(), name, state._asdict()
    profile.save()
    return profile


def delete(actor: Viewer, catalogue: str, pk: int) -> None:
    own(actor, catalogue, pk).delete()


def own(actor: Viewer, catalogue: str, pk: int) -> Profile:
    if profile := _of(actor.person_id, catalogue).filter(pk=pk).first():
        return profile
    raise Unknown(_("You have no such profile."))


def name_of(viewer: Viewer, catalogue: str, pk: int) -> str:
    """Empty unless it is the viewer's own."""
    rows = _name(person=viewer.person_id, catalogue=catalogue, pk=pk)
    return rows[0][0] if rows else ""


def listed(viewer: Viewer, domain: Domain) -> list[dict[str, Any]]:
    """The viewer's profiles, without the items that they may no longer see."""
    profiles = [(each, State.of(each.state)) for each in _of(viewer.person_id, domain.key)]
    found = nodes.marked(domain, viewer, [k for _p, s in profiles for k in (*s.like, *s.unlike)])
    return [
        {
            "id": profile.pk,
            "name": profile.name,
            "state": _visible(state, found),
            "liked": [found[key].item["title"] for key in state.like if key in found],
            "unliked": [found[key].item["title"] for key in state.unlike if key in found],
        }
        for profile, state in profiles
    ]


def export(person: Person) -> list[dict[str, Any]]:
    catalogues = Profile.objects.filter(person=person).values_list("catalogue__key", flat=True)
    return [
        {"catalogue": key, "name": profile["name"], **profile["state"]._asdict()}
        for key in sorted(set(catalogues))
        for profile in listed(Viewer(person.pk), domain_of(key))
    ]


def _visible(state: State, found: dict[str, nodes.Node]) -> State:
    like, unlike = (tuple(key for key in keys if key in found) for keys in state[:2])
    return state._replace(like=like, unlike=unlike)


def _of(person: int | None, catalogue: str) -> QuerySet[Profile]:
    return Profile.objects.filter(person=person or 0, catalogue__key=catalogue)


@compiled
def _name(*, person: int | None, catalogue: str, pk: int) -> QuerySet[Any, Any]:
    return _of(person, catalogue).filter(pk=pk).values_list("name")
