"""Who looks after a course's tags, and where they go when a merge is undone."""

from collections.abc import Sequence

from courses.catalogue.models import Course, Listing
from courses.teaching.rights import may_edit
from recommender.models import Viewer
from recommender.tags import following
from recommender.tags.rules import Rules


def _teaches(viewer: Viewer, course_id: int) -> bool:
    return may_edit(viewer, Course(pk=course_id))


def follow(listing_ids: Sequence[int], course_ids: Sequence[int]) -> None:
    for course, code in following.brought_by_merges(list(course_ids)):
        listings = Listing.objects.filter(code=code).order_by("pk")
        holders = [pk for pk in listings.values_list("course", flat=True) if pk in course_ids]
        if holders and course not in holders:
            following.hand_back(course, code, holders[-1])


TAG_RULES = Rules(curates=_teaches)
