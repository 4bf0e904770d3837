"""Nobody can tell who wrote a review, whatever they look at and whatever they try."""

import re

import pytest
from django.db import transaction
from django.test import Client

from commons.accounts.actions import friends
from commons.moderation.actions import reports, suspending
from commons.moderation.models import Report
from commons.notifications.models import Notification, Subscription
from courses.reviews import reportable
from courses.reviews.actions import answering, moderating, voting, writing
from courses.reviews.models import Removal, Review
from recommender.errors import Forbidden
from recommender.importing.kinds import KINDS

ALL = "/api/v1/courses/CS-225/reviews/"
# Tokens and moments differ between any two requests.
NOISE = re.compile(r'via=[^"]+|csrfmiddlewaretoken" value="\w+|\d{4}-\d\d-\d\dT[\d:.+Z]+')


def report(reporter, review):
    moderating.report(reporter, reportable.find(review.course, review.pk), "abuse", "")
    return Report.objects.get(target=review.pk, reporter=reporter.person).pk


def test_every_answer_is_the_same_when_two_students_swap_authorship(
    course, ann, ben, student, teacher, instructor, staff, signed_in, make_course, take
):
    classmate, other = student("cleo"), make_course("CS 374")
    for user in (ann, ben):
        take(user, other)
    given = {"overall": 2, "comment": "Rushed", "instructor": instructor.pk}
    review = writing.write(ann, course, given)
    voting.vote(classmate, course, review.pk, True)
    answering.answer(teacher, instructor, review.pk, "Noted")
    report(classmate, review)
    moderating.remove(staff, writing.write(ann, other, {"overall": 1, "comment": "Rude"}).pk)
    viewers = [Client(), *map(signed_in, (classmate, teacher, staff))]
    paths = [
        *(f"/course/CS-225/{below}" for below in ("", "reviews/", f"reviews/{review.pk}/report/")),
        *(f"{ALL}{below}" for below in ("", "summary/", f"{review.pk}/")),
        *(f"/staff/{below}/" for below in ("reports", "removed-reviews", "suspensions")),
        *(f"/api/v1/{below}/" for below in ("reports", "removed-reviews", "notifications")),
        *(f"/api/v1/{below}/" for below in ("me/data", "me/reviews", "courses/CS-225")),
        *(f"/api/v1/people/{user.person_id}/" for user in (ann, ben)),
        f"/api/v1/instructors/{instructor.pk}/",
    ]
    exports = [f"/api/v1/catalogues/courses/exports/{kind}/" for kind in KINDS["courses"]]

    def seen():
        asked = [(client, path) for client in viewers for path in paths]
        asked += [(viewers[-1], path) for path in exports]
        answers = ((path, client.get(path)) for client, path in asked)
        return [(path, NOISE.sub("", answer.getvalue().decode())) for path, answer in answers]

    def probed():
        """Ann is the suspect. Everyone blocks her, and staff suspend her."""
        with transaction.atomic():
            for user in (classmate, teacher, staff):
                friends.block(user, ann.person_id)
            suspending.suspend(staff, ann.person_id)
            moderating.set_bar(staff, Removal.objects.get().pk, True)
            answers = seen()
            transaction.set_rollback(True)
        return answers

    as_ann = seen() + probed()
    assert sum("Rushed" in text for _path, text in as_ann) > 20
    Review.objects.update(person=ben.person, term=None, written="2023-06-01")
    Removal.objects.update(person=ben.person)
    Report.objects.update(author=ben.person)
    Notification.objects.filter(person=ann.person).update(person=ben.person)
    assert seen() + probed() == as_ann


def test_an_instructor_is_named_only_once_five_reviews_name_them(
    course, student, instructor, client
):
    given, named = {"overall": 3, "comment": "Fine", "instructor": instructor.pk}, []
    for number in range(5):
        writing.write(student(f"s{number}"), course, given)
        named.append({review["instructor"] for review in client.get(ALL).json()["results"]})
    assert named == [{None}] * 4 + [{"Okafor, N"}]


def test_no_teacher_hears_of_a_review_and_no_mail_goes_to_its_author(
    course, ann, teacher, instructor, staff
):
    Subscription.objects.create(person=ann.person)
    review = writing.write(ann, course, {"overall": 1, "comment": "Rude"})
    assert not Notification.objects.exists()
    answering.answer(teacher, instructor, review.pk, "Noted")
    assert Notification.objects.get().to_mail is False
    moderating.remove(staff, review.pk)
    assert Notification.objects.get().to_mail is False


def test_a_report_rules_nobody_out_as_the_author(course, ann, ben, staff, signed_in):
    review = writing.write(ann, course, {"overall": 1, "comment": "Rude"})
    for user in (ann, ben):
        assert (
            signed_in(user).post(f"{ALL}{review.pk}/report/", {"reason": "spam"}).status_code == 204
        )
    (case,) = signed_in(staff).get("/api/v1/reports/").json()["results"]
    assert [case["author"], *(each["reporter"] for each in case["reports"])] == [None] * 3


def test_staff_bar_an_author_without_finding_their_other_reviews(
    course, ann, ben, staff, signed_in, make_course, take, client
):
    first, second = make_course("ART 1"), make_course("ART 2")
    for each in (first, second):
        take(ann, each)
    *rude, kept = (
        writing.write(ann, each, {"overall": 1, "comment": "Rude"})
        for each in (first, second, course)
    )
    report(ben, kept)
    moderator = signed_in(staff)
    before = moderator.get("/api/v1/reports/").json(), client.get(ALL).json()
    for review in rude:
        reports.delete_reported(staff, report(ben, review))
    latest, earliest = moderator.get("/api/v1/removed-reviews/").json()["results"]
    assert (latest["earlier"], earliest["earlier"]) == (1, 0)
    bar = f"/api/v1/removed-reviews/{latest['id']}/bar/"
    assert signed_in(ben).put(bar).status_code == 403
    moderator.put(bar)
    assert (moderator.get("/api/v1/reports/").json(), client.get(ALL).json()) == before
    assert moderator.get("/api/v1/removed-reviews/").json()["results"][1] == earliest
    with pytest.raises(Forbidden, match="barred"):
        writing.write(ann, course, {"comment": "Ruder"})
    moderator.delete(bar)
    writing.write(ann, first, {"overall": 2})


def test_staff_delete_a_reported_answer(course, ann, ben, teacher, instructor, staff, signed_in):
    review = writing.write(ann, course, {"overall": 1, "comment": "Dull"})
    answer = answering.answer(teacher, instructor, review.pk, "I know who you are")
    path = f"{ALL}{review.pk}/answers/{answer.pk}/"
    assert signed_in(ben).delete(path).status_code == 403
    signed_in(ben).post(f"{path}report/", {"reason": "abuse"})
    assert "I know who you are" in signed_in(staff).get("/staff/reports/").text
    reports.delete_reported(staff, Report.objects.get().pk)
    assert signed_in(ben).get(ALL).json()["results"][0]["answers"] == []
