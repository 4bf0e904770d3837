from datetime import timedelta

import pytest
from django.db.models import F

from communities.domain import DOMAIN as COMMUNITIES
from courses.domain import DOMAIN
from courses.reviews.actions import writing
from recommender.importing.actions import import_file
from recommender.models import Verdict, Viewer
from recommender.spam.verdicts import decide
from recommender.tags import actions
from recommender.tags.box import commonest
from socialsite.tasks import discard_spam


@pytest.fixture
def shown(course, ann, ben, staff):
    """What the course shows, after Ann has been marked as a spammer."""
    for user, stars, tag in (ann, 1, "unfair"), (ben, 5, "useful"):
        writing.write(user, course, {"overall": stars})
        actions.tag(Viewer.of(user), DOMAIN, course, [tag])
    import_file("courses", "tags", f"user,item,tag\n{ann.person.key},CS 225,pills".encode())
    decide(Viewer.of(staff), COMMUNITIES, [ann.person_id], True)

    def after(days):
        Verdict.objects.update(time=F("time") - timedelta(days=days))
        discard_spam()
        course.refresh_from_db()
        return course.stars, [chip.name for chip in commonest(course.pk)]

    return after


def test_marking_a_suspect_shows_nothing_of_their_reviews_or_tags(shown, ann, staff):
    assert shown(days=29) == (3, ["unfair", "useful"])
    decide(Viewer.of(staff), COMMUNITIES, [ann.person_id], None)
    assert shown(days=60) == (3, ["pills", "unfair", "useful"])


def test_they_go_once_the_verdict_has_stood_for_thirty_days(shown):
    assert shown(days=30) == (5, ["useful"])
