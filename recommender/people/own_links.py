"""A person's links and answers, for their download. Only accounts have any, so none ever move."""

from typing import Any

from recommender.models import Answer, Domain, Link, Person, Viewer
from recommender.models.domains import domain_of


def export(person: Person) -> dict[str, Any]:
    """By catalogue. An item that they may no longer see is left out."""
    links, answers = Link.objects.filter(person=person), Answer.objects.filter(person=person)
    keys = {
        *links.values_list("source__catalogue__key", flat=True),
        *answers.values_list("seed__catalogue__key", flat=True),
    }

    def within(domain: Domain) -> dict[str, Any]:
        visible = domain.visible_to(Viewer(person.pk))
        own_links = links.filter(source__in=visible, target__in=visible)
        own_answers = answers.filter(seed__in=visible, item__in=visible)
        return {
            "links": list(own_links.values("source__key", "target__key", "created")),
            "answers": list(own_answers.values("seed__key", "item__key")),
        }

    return {key: within(domain_of(key)) for key in sorted(keys)}
