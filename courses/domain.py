"""What the engine needs to know about courses."""

from django.contrib.humanize.templatetags.humanize import intcomma
from django.db.models import F, OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from courses.catalogue import filtering, naming
from courses.catalogue.models import CATALOGUE, Course, Listing, Mention
from courses.catalogue.models.course import page_of
from courses.records.models import Taken
from courses.reviews.models import FEW, STARS, Review
from recommender.models import SITE_REALM, Domain, LinkSignal, Signal

CARD_FIELDS = ("slug", "least_credits", "most_credits", "gpa", "stars", "review_count", "hours")


def _prerequisites() -> QuerySet[Mention]:
    """Each leads to the course that names it."""
    named = Listing.objects.current().filter(key=OuterRef("key")).values("course")[:1]
    mentions = Mention.objects.filter(role=Mention.Role.PREREQUISITE)
    return mentions.annotate(needed=Subquery(named)).filter(needed__isnull=False)


DOMAIN = Domain(
    key=CATALOGUE,
    realm=SITE_REALM,
    # A tag such as “unfair” says as much as a review.
    anonymous=True,
    listed=Course.objects.listed,
    visible_to=lambda viewer: Course.objects.all(),
    memberships=Signal(Taken.objects.counted, "person", "course"),
    ratings=Signal(Review.objects.counted, "person", "course", "overall", "written"),
    holdings=Signal(lambda: Taken.objects.earned().exclude(course=None), "person", "course"),
    links=(LinkSignal(_prerequisites, "needed", "course"),),
    scale=(STARS[0], STARS[-1]),
    min_raters=FEW,
    min_overlap=FEW,
    card_fields=lambda viewer: {name: F(name) for name in CARD_FIELDS},
    url=lambda card: page_of(card["slug"]),
    overlap_reason=lambda count: _("%(count)s students took both") % {"count": intcomma(count)},
    join_reason=gettext_noop("Because you took %(title)s"),
    named=filtering.named,
    narrow=filtering.narrow,
    levels=filtering.levels,
    known_by_key=True,
    any_join_counts=True,
    adopt=naming.adopt,
    other_keys=naming.current_keys,
)
