"""Merging one spelling into another, and undoing that.

The items are recounted afterwards, a batch at a time. If that is interrupted, asking again ends it.
"""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from recommender.errors import Refused
from recommender.models import BarredTag, Domain, Tag, Tagging, Viewer
from recommender.models.domain import require_manager
from recommender.tags import counts, names


def merge(actor: Viewer, domain: Domain, name: str, into: str) -> Tag:
    """From now on `name` counts as `into`, in every catalogue of the realm. Returns the synonym."""
    require_manager(actor, domain.key)
    with transaction.atomic():
        synonym, main = _locked(domain, name, into)
        main = main.synonym_of or main
        if synonym == main:
            raise Refused(_("These already count as one tag. Choose two different ones."))
        if synonym.synonym_of_id not in (None, main.pk):
            words = {"name": synonym, "main": synonym.synonym_of}
            raise Refused(_("“%(name)s” is merged into “%(main)s”. Undo that first.") % words)
        if synonym.synonyms.exists():
            text = _("“%s” has synonyms of its own. Merge the other way round, or undo those.")
            raise Refused(text % synonym)
        synonym.synonym_of = main
        synonym.save(update_fields=["synonym_of"])
    _recount(synonym)
    return synonym


def separate(actor: Viewer, domain: Domain, name: str) -> Tag:
    """Undo `merge`. Everyone's tags are as they typed them."""
    require_manager(actor, domain.key)
    synonym = _existing(domain, name)
    synonym.synonym_of = None
    synonym.save(update_fields=["synonym_of"])
    _recount(synonym)
    return synonym


def merged(actor: Viewer, domain: Domain) -> QuerySet[Any, Any]:
    """Each synonym's name, and that of its main tag."""
    require_manager(actor, domain.key)
    synonyms = Tag.objects.filter(realm=domain.realm).exclude(synonym_of=None)
    return synonyms.order_by("synonym_of__key", "key").values_list("name", "synonym_of__name")


def _existing(domain: Domain, name: str) -> Tag:
    if (tag := names.stored(domain.realm, names.cleaned(name))) is None:
        raise Refused(_("There is no tag “%s”. Check the spelling.") % name)
    return tag


def _locked(domain: Domain, *typed: str) -> list[Tag]:
    """With their main tags, so that two merges at once cannot make a chain or a ring."""
    tags = [_existing(domain, name) for name in typed]
    both = Tag.objects.filter(pk__in=[pk for tag in tags for pk in (tag.pk, tag.main_id)])
    held = both.order_by("pk").select_for_update(no_key=True).in_bulk()
    return [held[tag.pk] for tag in tags]


def _recount(tag: Tag) -> None:
    counts.recount(
        item
        for model in (Tagging, BarredTag)
        for item in model.objects.filter(tag=tag).values_list("item", flat=True)
    )
