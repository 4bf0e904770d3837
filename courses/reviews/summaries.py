"""The figures that follow from reviews and votes. Each function runs inside its caller's write."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Avg, Count, Q
from django.utils.translation import gettext as _

from courses.catalogue.models import CATALOGUE, Course
from courses.reviews.models import FEW, STARS, Review, Summary
from recommender.errors import Unknown
from recommender.models import DOMAINS
from recommender.sql import Among

COLUMNS = ("review_count", "stars", "difficulty", "hours")


def lock(*course_ids: int) -> None:
    """Writers of one course take turns, or each would count without the other's review."""
    rows = Course.objects.filter(pk__in=Among(course_ids)).order_by("pk")
    if len(rows.select_for_update(no_key=True).values_list("pk")) < len(set(course_ids)):
        raise Unknown(_("This course has just been merged into another. Reload the page."))


def refresh(course_ids: Iterable[int]) -> None:
    ids = Among(list(course_ids))
    reviews = Review.objects.counted().filter(course__in=ids)
    named = defaultdict(list)
    taught = reviews.exclude(instructor=None).values_list("course", "instructor")
    for course_id, instructor_id, _count in taught.annotate(n=Count("*")).filter(n__gte=FEW):
        named[course_id].append(instructor_id)
    rows = reviews.values("course").annotate(
        review_count=Count("*"),
        stars=Avg("overall"),
        comments=Count("pk", filter=~Q(comment="")),
        **{f"mean_{name}": Avg(name) for name in ("teaching", "difficulty", "hours")},
        **{f"gave_{stars}": Count("pk", filter=Q(overall=stars)) for stars in STARS},
    )
    Course.objects.filter(pk__in=ids).update(**dict.fromkeys(COLUMNS) | {"review_count": 0})
    Summary.objects.filter(course__in=ids).delete()
    for row in rows:
        Course.objects.filter(pk=row["course"]).update(
            review_count=row["review_count"],
            stars=row["stars"],
            difficulty=row["mean_difficulty"],
            hours=row["mean_hours"],
        )
    Summary.objects.bulk_create(
        Summary(
            course_id=row["course"],
            histogram=[row[f"gave_{stars}"] for stars in STARS],
            teaching=row["mean_teaching"],
            comments=row["comments"],
            instructors=sorted(named[row["course"]]),
        )
        for row in rows
    )
    DOMAINS[CATALOGUE].mark_changed()


def recount_votes(review_ids: Iterable[int]) -> None:
    reviews = Review.objects.filter(pk__in=Among(list(review_ids)))
    counts = reviews.values_list("pk").annotate(
        Count("votes"), yes=Count("votes", filter=Q(votes__accurate=True))
    )
    for pk, total, yes in counts.values_list("pk", "votes__count", "yes"):
        # The centre of Wilson's 95% interval. Unlike its lower bound, it puts a comment that
        # most voters dispute below one that nobody has judged yet.
        accuracy = (yes + 2) / (total + 4)
        Review.objects.filter(pk=pk).update(accurate=yes, inaccurate=total - yes, accuracy=accuracy)
