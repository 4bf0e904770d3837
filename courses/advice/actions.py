"""Saving controls, dismissing courses, and choosing what friends may see."""

from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from commons.accounts.models import User
from courses.advice.models import MAX_NAME, Preset, Sharing
from courses.advice.presets import Saved, for_subject
from courses.advice.wishes import Wish
from courses.catalogue.models import CATALOGUE, Course
from courses.domain import DOMAIN
from recommender.errors import Refused
from recommender.models import Category
from recommender.people import ties
from recommender.serving import taste

MAX_PRESETS = 50


def save_preset(actor: User, name: str, wish: Wish) -> Saved:
    """It takes the place of one with that name. It keeps no term or friend, which pass."""
    name = " ".join(name.split())
    if not 0 < len(name) <= MAX_NAME or not name.isprintable():
        raise Refused(_("Give it a name of up to %d characters.") % MAX_NAME)
    lasting = {n: value for n, value in wish.chosen.items() if n not in ("term", "friend")}
    return _keep(actor, name, "", replace(wish, chosen=lasting))


def keep_for_subject(actor: User, wish: Wish) -> Saved:
    """From now on, the wish's subject starts with its workflow and parameters."""
    if not Category.objects.filter(catalogue__key=CATALOGUE, key=wish.subject).exists():
        raise Refused(_("Choose one of the catalogue’s subjects first."))
    return _keep(actor, "", wish.subject, for_subject(wish))


@transaction.atomic
def _keep(actor: User, name: str, subject: str, wish: Wish) -> Saved:
    ties.lock(actor.person_id)
    own = Preset.objects.filter(person=actor.person_id)
    if own.exclude(name=name, subject=subject).count() >= MAX_PRESETS:
        raise Refused(_("You can keep %d presets. Remove one first.") % MAX_PRESETS)
    preset, _created = own.update_or_create(
        {"query": wish.query}, person_id=actor.person_id, name=name, subject=subject
    )
    return Saved(preset.pk, name, preset.query)


def remove_preset(actor: User, preset_id: int) -> None:
    Preset.objects.filter(person=actor.person_id, pk=preset_id).delete()


@transaction.atomic
def share(actor: User, **choices: bool) -> Sharing:
    """Set any of `sharing.CHOICES`."""
    ties.lock(actor.person_id)
    return Sharing.objects.update_or_create(choices, person_id=actor.person_id)[0]


def dismiss(actor: User, code: str) -> Course:
    course = Course.objects.find(code)
    taste.dismiss(DOMAIN, actor.person_id, course)
    return course


def undismiss(actor: User, code: str) -> Course:
    course = Course.objects.find(code)
    taste.undismiss(DOMAIN, actor.person_id, course)
    return course
