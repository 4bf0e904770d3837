"""A page of advice: the pipeline's list, with what a student needs to judge each course."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from commons.accounts.models import User
from courses.advice import sharing
from courses.advice.grades.ranges import expected
from courses.advice.needs import follows_a_program, needs_of
from courses.advice.screening import Screen, coming_terms
from courses.advice.wishes import DEFAULT_WORKFLOW, PAGE_SIZE, Wish, offered
from courses.cards import from_items
from courses.catalogue.choices import as_filters
from courses.catalogue.models import CATALOGUE
from courses.catalogue.terms import TermName, parse
from courses.domain import DOMAIN
from courses.records import studies
from courses.reviews.models import Review
from recommender.errors import Refused
from recommender.flexrecs.parameters import Choice
from recommender.models import Viewer
from recommender.serving import Listing, Query, prediction, recommend
from recommender.serving.scorers import FALLBACK
from recommender.sql import compiled

# A choice of this name lists its groups from the widest to the narrowest.
GROUP = "who"
_BY_NEED = (DEFAULT_WORKFLOW, "needed-for-major")


@dataclass
class Advice:
    actor: User
    wish: Wish
    limit: int = PAGE_SIZE
    seen: Sequence[int] = ()
    # From `visitor_of`, if the list is being shown.
    visitor: int | None = None

    @cached_property
    def friend(self) -> str:
        """The name of the friend whose list it is, if it is not the actor's own."""
        pk = self.wish.chosen.get("friend")
        return sharing.lender(self.actor.person_id, pk) if pk else ""

    @cached_property
    def terms(self) -> list[TermName]:
        return coming_terms()

    @cached_property
    def term(self) -> TermName:
        term = parse(self.wish.chosen.get("term", self.terms[0].name))
        if term not in self.terms:
            raise Refused(_("Choose a coming term: %s.") % ", ".join(map(str, self.terms)))
        return term

    @cached_property
    def screen(self) -> Screen:
        chosen = self.wish.chosen
        # Their schedule is not part of what a friend lends.
        if self.friend:
            return Screen(chosen["friend"], self.term)
        fitting, lenient = "fits" in chosen, "later" in chosen
        return Screen(self.actor.person_id, self.term, fitting=fitting, lenient=lenient)

    @cached_property
    def again(self) -> frozenset[int]:
        """What their programs still need, though they may have failed it. No friend learns that."""
        needs = () if self.friend else needs_of(self.actor.person_id, graded=True)
        return frozenset(need.course for need in needs) - self.screen.earned

    @cached_property
    def filters(self) -> dict[str, Any]:
        return as_filters({n: value for n, value in self.wish.chosen.items() if n != "term"})

    @cached_property
    def listing(self) -> Listing:
        query = Query(
            CATALOGUE,
            Viewer.of(self.actor),
            people=[self.screen.person],
            method=f"workflow:{self.wish.workflow.name}",
            parameters=self.wish.parameters,
            filters=self.filters,
            screen=self.screen,
            again=self.again,
            fall_back=True,
            limit=self.limit,
            seen=self.seen,
            visitor=None if self.friend else self.visitor,
            unchosen=self.wish.unchosen,
        )
        return recommend(query)[0]

    @cached_property
    def cards(self) -> list[dict[str, Any]]:
        """Of a friend's list only the order shows: a reason could tell what they have rated."""
        listed = self.listing.cards
        found = from_items((card.item for card in listed), self.wish.subject)
        if self.friend:
            blank = {"reason": "", "fallback": False, "notes": [], "expected": None, "token": ""}
            return [card | blank for card in found]
        grades = expected(self.actor.person_id, [card["id"] for card in found])
        for card, its in zip(found, listed, strict=True):
            card |= {
                "reason": its.reason,
                "fallback": its.source == FALLBACK,
                "notes": self.screen.notes[card["id"]],
                "expected": grades.get(card["id"]),
                "token": its.token,
            }
        return found

    @property
    def too_few(self) -> bool:
        """Without a group to widen, it is only worth saying if the workflow found nothing."""
        found = any(card.source != FALLBACK for card in self.listing.cards)
        matters = GROUP in self.wish.workflow.parameters or not found
        return not self.friend and self.listing.too_few and matters

    @property
    def unstated(self) -> bool:
        """Whether the group is by a major or a year that the student has not given."""
        group = str(self.wish.values.get(GROUP))
        return any(name in group and not its for name, its in studies.of(self.actor.person).items())

    @cached_property
    def wider(self) -> list[tuple[str, Wish]]:
        """What to try in place of a group that is too small, each with its label."""
        if not self.too_few:
            return []
        wish = self.wish
        group = wish.workflow.parameters.get(GROUP)
        options = list(group.options.items()) if isinstance(group, Choice) else []
        at = [value for value, _label in options].index(wish.values[GROUP]) if options else 0
        found = [
            (label, replace(wish, parameters=wish.parameters | {GROUP: value}))
            for value, label in reversed(options[:at])
        ]
        usual = offered().get(DEFAULT_WORKFLOW)
        if not found and usual and usual.name != wish.workflow.name:
            return [(usual.title, Wish(usual, {}, wish.chosen))]
        return found

    @property
    def undeclared(self) -> bool:
        """Whether the workflow goes by programs, and the student follows none."""
        by_need = self.wish.workflow.name in _BY_NEED and not self.friend
        return by_need and not self.again and not follows_a_program(self.actor.person_id)

    @cached_property
    def lacking(self) -> str:
        """What advice from other students would need and does not have: `record` or `reviews`."""
        if self.friend:
            return ""
        if not self.screen.earned:
            return "record"
        return "" if _any_review() or prediction.rating_part(DOMAIN) else "reviews"

    @property
    def notice(self) -> str:
        if self.lacking == "record":
            return _(
                "Your record is empty, so nobody can be compared with you yet. Advice comes from "
                "requirements, course descriptions and official statistics."
            )
        if self.lacking == "reviews":
            return _(
                "Nobody has reviewed a course yet. Until they do, advice comes from requirements, "
                "course descriptions, records and official statistics."
            )
        return ""


@compiled
def _any_review() -> QuerySet[Any, Any]:
    return Review.objects.counted().values_list("pk")[:1]
