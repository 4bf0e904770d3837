"""Members suggest a related community, and its managers answer."""

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from commons.accounts.models import User
from commons.notifications.actions import notify
from communities.actions import curating
from communities.models import Community, Suggestion
from communities.models.suggestion import MAX_NOTE
from communities.permissions import require_active, require_manager, require_member
from recommender.errors import Refused, Unknown
from recommender.models.people import suspended_people
from recommender.serving import curation

MAX_WAITING = 5


@transaction.atomic
def suggest(actor: User, community: Community, related: Community, note: str = "") -> Suggestion:
    """Suggesting the same one again changes nothing."""
    community = Community.objects.lock(community)
    require_member(actor, community)
    require_active(community)
    curating.require_showable(community, [related])
    own = community.suggestions.filter(person=actor.person_id)
    if earlier := own.filter(related=related).first():
        return earlier
    if related.pk in curation.current(community).pinned:
        raise Refused(_("%(name)s is on the grid already.") % {"name": related})
    if waiting(community).filter(person=actor.person_id).count() >= MAX_WAITING:
        raise Refused(_("You have %d suggestions waiting here. Wait for an answer.") % MAX_WAITING)
    if len(note) > MAX_NOTE or "\0" in note:
        raise Refused(_("A note is plain text of at most %d characters.") % MAX_NOTE)
    # The notice does not name the other community, which might go private before it is read.
    notify(
        community.memberships.managing().values_list("person", flat=True),
        _("%(person)s suggested a related community for %(name)s.")
        % {"person": actor.person, "name": community},
        reverse("suggestions", args=[community.slug]),
        actor=actor.person,
        item=community,
    )
    return community.suggestions.create(person=actor.person, related=related, note=note.strip())


@transaction.atomic
def answer(actor: User, community: Community, suggestion_id: int, *, accept: bool) -> None:
    """Accepting pins it. The answer goes to everyone who suggested the same one."""
    require_manager(actor, Community.objects.lock(community))
    suggestion = shown(community).filter(pk=suggestion_id).first()
    if suggestion is None:
        raise Unknown(_("There is no such suggestion."))
    if suggestion.state != Suggestion.State.WAITING:
        return
    if accept:
        curating.pin(actor, community, suggestion.related)
    alike = waiting(community).filter(related=suggestion.related)
    text = _("Your suggestion for %(name)s was accepted.")
    if not accept:
        text = _("Your suggestion for %(name)s was declined.")
    notify(
        list(alike.values_list("person", flat=True)),
        text % {"name": community},
        reverse("suggest", args=[community.slug]),
        actor=actor.person,
        item=community,
    )
    alike.update(state=Suggestion.State.ACCEPTED if accept else Suggestion.State.DECLINED)


def shown(community: Community) -> QuerySet[Suggestion]:
    """The community's suggestions, less those of what is no longer listed."""
    named = community.suggestions.filter(related__in=Community.objects.listed())
    return named.exclude(person__in=suspended_people()).select_related("related", "person")


def waiting(community: Community) -> QuerySet[Suggestion]:
    return shown(community).filter(state=Suggestion.State.WAITING).order_by("pk")
