"""A course's overview, which holds the gist of its other tabs."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from commons.site.paths import path_to
from courses.advice import next_courses
from courses.advice.grades.ranges import expected
from courses.catalogue import charts
from courses.catalogue.distributions import published
from courses.catalogue.links import Link, links_to
from courses.catalogue.models import CATALOGUE, Course
from courses.catalogue.models.course import page_of
from courses.catalogue.rule_tree import tree_of
from courses.pages import facts, grade_choice, schedule
from courses.pages.header import header
from courses.records.holdings import earned_ids
from courses.reviews import on_course as reviews_on_course
from courses.teaching import evaluations
from recommender.models import Viewer
from recommender.serving import Query, reasons, recommend
from recommender.serving.attribution import visitor_of
from recommender.serving.scorers import COMPUTED
from recommender.tags.box import commonest

TOGETHER, RELATED = 4, 8
# The rest of what a course unlocks is folded away.
UNLOCKS_IN_SIGHT = 6


@require_safe
def course(request: HttpRequest, code: str) -> HttpResponse:
    context = header(request, code, "course")
    shown, viewer = context["course"], Viewer.of(request.user)
    has_rules = shown.prerequisites or shown.exclusions
    held = earned_ids(viewer.person_id) if viewer.person_id and has_rules else set()
    unlocks, exclusions = facts.unlocked_by(shown), links_to(shown.exclusions)
    grades = grade_choice.choose(published(shown))
    likely = expected(viewer.person_id, [shown.pk]).get(shown.pk) if viewer.person_id else None
    context |= {
        "expected": likely,
        "tags": shown.tag_words and commonest(shown.pk),
        "tree": tree_of(shown.prerequisites, held),
        "exclusions": exclusions,
        "excluded_by": ", ".join(link.code for link in exclusions if link.id in held),
        "unlocks": facts.as_items(unlocks[:UNLOCKS_IN_SIGHT]),
        "further_unlocks": facts.as_items(unlocks[UNLOCKS_IN_SIGHT:]),
        "further_count": str(len(unlocks) - UNLOCKS_IN_SIGHT),
        "distribution": grades.distribution,
        "bars": grades.distribution and charts.bars(grades.distribution.counts),
        "withheld": ", ".join(dict.fromkeys(each.term for each in grades.withheld)),
        "related": _related(shown, viewer, visitor_of(request) if viewer.person_id else None),
        "next_courses": next_courses.after(viewer, shown),
        **_sections(shown),
        **evaluations.context(shown),
        **reviews_on_course.context(request, shown, context["teacher"]),
    }
    response = render(request, "courses/course.html", context)
    if likely:
        add_never_cache_headers(response)
    return response


def _sections(course: Course) -> dict[str, Any]:
    offered = schedule.terms_of(course)
    if not (shown := schedule.pick(offered)):
        return {}
    brief = schedule.brief(course, shown)
    teachers = brief.teachers[: schedule.MOST_TEACHERS]
    return {
        "brief": brief,
        "teachers": [(name, path_to("instructor", pk)) for pk, name in teachers],
        "more_teachers": len(brief.teachers) > len(teachers),
        "other_terms": ", ".join([term.name for term in offered if term != shown][:4]),
    }


def _related(course: Course, viewer: Viewer, visitor: int | None) -> list[tuple[str, str]]:
    """Under headings that say where each came from. Size alone relates no course to another."""
    (listing,) = recommend(
        Query(
            CATALOGUE, viewer, [course.key], limit=RELATED, most_computed=TOGETHER, visitor=visitor
        )
    )
    groups: dict[str, list[Link]] = {}
    popular, together, alike = reasons.popular(), _("Often taken with"), _("Related courses")
    for card in listing.cards:
        if card.reason != popular:
            item = card.item
            url = page_of(item["slug"]) + (f"?via={card.token}" if visitor else "")
            link = Link(item["key"], item["title"], url, note=card.reason)
            groups.setdefault(together if card.source == COMPUTED else alike, []).append(link)
    return [(heading, facts.as_items(links)) for heading, links in groups.items()]
