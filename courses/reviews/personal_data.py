"""A person's reviews, votes and answers. No import creates any, so none move."""

from typing import Any

from django.db.models import F

from commons.accounts.personal_data import Holding
from courses.reviews import summaries
from courses.reviews.actions import answering, writing
from courses.reviews.models import Answer, Removal, Review, Vote
from recommender.models import Person


def _export(person: Person) -> dict[str, list[Any]]:
    reviews = Review.objects.filter(person=person).order_by("listing__code", "pk")
    facts = ("id", "state", *writing.SCALES, "comment", "written")
    named = {"code": F("listing__code"), "taken": F("term__name"), "by": F("instructor__name")}
    votes = Vote.objects.filter(person=person).order_by("pk")
    answers = Answer.objects.filter(person=person).order_by("pk")
    removals = Removal.objects.filter(person=person)
    return {
        "reviews": list(reviews.values(*facts, **named)),
        "votes": list(votes.values("review", "accurate", "cast")),
        "answers": list(answers.values("review", "text")),
        "removed": list(removals.values("code", "comment", "removed", "bars")),
    }


def erase(person: Person) -> None:
    writing.discard(Review.objects.filter(person=person))
    answering.discard(list(Answer.objects.filter(person=person).values_list("pk", flat=True)))
    votes = Vote.objects.filter(person=person)
    judged = Review.objects.filter(pk__in=votes.values("review")).order_by("pk")
    ids = list(judged.select_for_update(no_key=True).values_list("pk", flat=True))
    votes.delete()
    summaries.recount_votes(ids)


HOLDING = Holding("course_reviews", _export, erase=erase)
