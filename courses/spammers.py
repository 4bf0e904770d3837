"""What confirmed spammers said about courses without their name."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from courses.catalogue.models import CATALOGUE
from courses.reviews import personal_data
from courses.reviews.models import Review, Vote
from recommender.builds.actions import forget
from recommender.models import Person, Tagging, Verdict
from recommender.tags.counts import recount

# If it went at once, staff could mark a suspect, see which review or tag is gone, and undo that.
VERDICT_STANDS = timedelta(days=30)
PEOPLE_PER_ROUND = 200


def discard_anonymous() -> None:
    """Deletes the reviews, votes and course tags of those whose verdict has stood long enough."""
    standing = Verdict.objects.filter(spam=True, time__lte=timezone.now() - VERDICT_STANDS)
    tags = Tagging.objects.filter(item__catalogue__key=CATALOGUE, imported=False)
    reviewed, voted, tagged = (
        Exists(rows.filter(person=OuterRef("pk")))
        for rows in (Review.objects.all(), Vote.objects.all(), tags)
    )
    spammers = Person.objects.filter(reviewed | voted | tagged, pk__in=standing.values("person"))
    for person in spammers[:PEOPLE_PER_ROUND]:
        with transaction.atomic():
            personal_data.erase(person)
            courses = list(tags.filter(person=person).values_list("item", flat=True))
            tags.filter(person=person).delete()
            recount(courses)
            forget(CATALOGUE)
