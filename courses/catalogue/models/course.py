from typing import Any

from django.db import models
from django.utils.translation import gettext as _

from commons.site.paths import path_to
from courses.catalogue import codes
from recommender.errors import Unknown
from recommender.models import Item

CATALOGUE = "courses"


class Attribute(models.Model):
    """A requirement that courses meet, such as “Advanced Composition”."""

    name = models.CharField(max_length=200, unique=True)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class CourseQuerySet(models.QuerySet["Course"]):
    def listed(self) -> "CourseQuerySet":
        """Those that may be browsed and recommended."""
        return self.filter(retired=False)

    def find(self, code: str) -> "Course":
        """By its slug, or by any of its codes in any spelling."""
        if "\0" not in code:
            current = Listing.objects.current().filter(key=codes.key_of(code)).values("course")
            for match in ({"slug": code}, {"pk__in": current}):
                if found := self.filter(**match).first():
                    return found
        raise Unknown(_("There is no course “%(code)s”.") % {"code": code})


class Course(Item):
    """Its key is its main code, its text the description, and its categories its subjects.

    The facts are those of its newest editions, but for the ones that `edited` names.
    """

    item = models.OneToOneField(Item, models.CASCADE, parent_link=True, primary_key=True)
    slug = models.SlugField(max_length=255, unique=True)
    # Of the main code. They are empty if it is opaque.
    subject = models.CharField(max_length=codes.MAX_CODE, blank=True, db_default="")
    number = models.CharField(max_length=codes.MAX_CODE, blank=True, db_default="")
    level = models.IntegerField(null=True)
    # Its number now belongs to another course.
    retired = models.BooleanField(default=False, db_default=False)

    least_credits = models.FloatField(null=True)
    most_credits = models.FloatField(null=True)
    # Whether it earns credit again, and up to how many credits in all, if the catalogue says.
    repeatable = models.BooleanField(default=False, db_default=False)
    repeat_limit = models.FloatField(null=True)
    prerequisite_text = models.TextField(blank=True, db_default="")
    # A `prerequisites.Rule`, or null if there is none.
    prerequisites = models.JSONField(null=True)
    # Whether the catalogue's words were read in full, whatever staff have made of them since.
    rule_understood = models.BooleanField(default=True, db_default=True)
    # The codes of courses that cannot earn credit beside this one.
    exclusions = models.JSONField(default=list, db_default=[])
    # The catalogue's words on when it runs, and the seasons that they name.
    offered = models.TextField(blank=True, db_default="")
    seasons = models.JSONField(default=list, db_default=[])
    attributes = models.ManyToManyField(Attribute, "courses", blank=True)
    # The name of the term that the description is from.
    as_of = models.CharField(max_length=60, blank=True, db_default="")
    # From its teachers, in Markdown.
    notes = models.TextField(blank=True, db_default="")

    # Only what may be published, kept here for sorting and filtering.
    gpa = models.FloatField(null=True)
    review_count = models.IntegerField(default=0, db_default=0)
    stars = models.FloatField(null=True)
    difficulty = models.FloatField(null=True)
    hours = models.FloatField(null=True)

    objects = CourseQuerySet.as_manager()  # type: ignore[misc]

    class Meta:
        indexes = [
            models.Index(fields=["subject", "level", "number"], name="course_by_code"),
            models.Index(fields=["level"], name="course_by_level"),
        ]

    def __str__(self) -> str:
        return self.key

    def get_absolute_url(self) -> str:
        return page_of(self.slug)


def page_of(slug: str) -> str:
    return path_to("course", slug)


class ListingQuerySet(models.QuerySet["Listing"]):
    def current(self) -> "ListingQuerySet":
        """What each code means today."""
        return self.filter(until=None)

    def meant_in(self, rank: Any) -> "ListingQuerySet":
        """What each code meant in the term of that rank."""
        return self.filter(models.Q(until=None) | models.Q(until__gt=rank), since__lte=rank)


class Listing(models.Model):
    """A code of a course. A reused number has a listing for each run of terms.

    Merging courses only points their listings at one of them, so it can be undone.
    """

    course = models.ForeignKey(Course, models.PROTECT, "listings")
    # As in `codes.Code`.
    code = models.CharField(max_length=codes.MAX_CODE)
    key = models.CharField(max_length=codes.MAX_CODE)
    subject = models.CharField(max_length=codes.MAX_CODE, blank=True)
    number = models.CharField(max_length=codes.MAX_CODE, blank=True)
    # Ranks of terms: from `since`, up to but not including `until`.
    since = models.IntegerField(default=0, db_default=0)
    until = models.IntegerField(null=True)

    objects = ListingQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key", "since"], name="one_listing")]
        indexes = [models.Index(fields=["number"], name="listing_by_number")]

    def __str__(self) -> str:
        return self.code


class Mention(models.Model):
    """A code in a course's rules. It may be one that no course has yet."""

    class Role(models.TextChoices):
        PREREQUISITE = "prerequisite"
        EXCLUSION = "exclusion"

    course = models.ForeignKey(Course, models.CASCADE, "mentions")
    key = models.CharField(max_length=codes.MAX_CODE)
    role = models.CharField(max_length=12, choices=Role)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["key", "role", "course"], name="one_mention")
        ]

    def __str__(self) -> str:
        return f"{self.course} names {self.key}"
