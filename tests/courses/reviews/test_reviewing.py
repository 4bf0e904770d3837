from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from commons.accounts.actions.own_data import delete_account, download
from courses.catalogue.identity import actions as identity
from courses.catalogue.models import Course, Instructor
from courses.reviews import on_course
from courses.reviews.actions import answering, voting, writing
from courses.reviews.models import Review
from recommender.errors import Forbidden, Refused
from tests.commons.conftest import at_once  # noqa: F401

OWN, ALL, JSON = "/api/v1/me/reviews/cs225/", "/api/v1/courses/CS-225/reviews/", "application/json"


def figures(code="CS 225"):
    course = Course.objects.find(code)
    return course.review_count, course.stars, course.difficulty, course.hours


def comments(client, code="CS-225"):
    return [r["comment"] for r in client.get(f"/api/v1/courses/{code}/reviews/").json()["results"]]


def test_the_averages_follow_writing_changing_and_deleting(course, ann, ben, signed_in, client):
    signed_in(ann).put(OWN, {"overall": 5, "difficulty": 4, "hours": 10, "comment": "Fun"}, JSON)
    signed_in(ben).post("/course/CS-225/review/", {"overall": 2, "teaching": 3, "hours": 0})
    assert figures() == (2, 3.5, 4, 5)
    summary = client.get(f"{ALL}summary/").json()
    assert (summary["histogram"], summary["teaching"]) == ([0, 1, 0, 0, 1], 3)
    assert signed_in(ann).patch(OWN, {"overall": 4}, JSON).json()["comment"] == "Fun"
    assert figures() == (2, 3, 4, 5)
    signed_in(ann).delete(OWN)
    signed_in(ben).post("/course/CS-225/review/delete/")
    assert figures() == (0, None, None, None)


def test_only_those_who_took_it_here_may_review(course, student, member, teacher, take):
    take(teacher, course)
    for user in (member, teacher, student("moved", source="transfer"), student("x", removed=True)):
        with pytest.raises(Forbidden):
            writing.write(user, course, {"overall": 5})


def test_bad_input_is_refused_by_page_and_endpoint(course, ann, signed_in):
    client, stranger = signed_in(ann), Instructor.objects.create(name="Else, W", key="else w")
    for wrong in (
        *({"overall": value} for value in ("", 0, 6, "NaN", 10**30)),
        *({"comment": value} for value in ("a\0b", "a" * 3001)),
        *({"instructor": value} for value in (stranger.pk, 10**30)),
        {"hours": 81},
    ):
        given = {"overall": 3} | wrong
        assert client.put(OWN, given, JSON).status_code == 400, wrong
        assert client.post("/course/CS-225/review/", given).status_code == 400, wrong
    assert client.patch(OWN, {"hours": 3}, JSON).status_code == 400
    assert client.get(f"{ALL}{10**30}/").status_code == 404
    assert client.get(f"{ALL}?offset={10**30}").json()["results"] == []
    assert not Review.objects.exists()


def test_double_submits_count_once(at_once, course, ann, ben):  # noqa: F811
    at_once(
        *[partial(writing.write, u, course, {"overall": 4, "comment": "A"}) for u in [ann, ben] * 2]
    )
    review = Review.objects.get(person=ann.person)
    at_once(*[partial(voting.vote, ben, course, review.pk, True)] * 2)
    review.refresh_from_db()
    assert (figures()[0], review.accurate) == (2, 1)


def test_one_screen_rates_the_record_and_keeps_comments(course, ann, take, make_course, signed_in):
    take(ann, course, "Spring 2025")
    take(ann, make_course("ART 101", "Drawing"), source="transfer")
    writing.write(ann, course, {"overall": 1, "comment": "Keep me"})
    client = signed_in(ann)
    page = client.get("/courses/rate/").text
    assert (page.count("Data Structures"), page.count("Drawing")) == (1, 0)
    saved = client.post("/course/CS-225/rate/", {"overall": 4}, headers={"HX-Request": "true"})
    assert "Saved" in saved.text
    assert Review.objects.values_list("overall", "comment").get() == (4, "Keep me")


def test_votes_order_comments_and_go_with_the_words(course, student, teacher, client, signed_in):
    people = {name: student(name) for name in ("disputed", "new", "sound", "liked")}
    ids = {n: writing.write(u, course, {"overall": 3, "comment": n}).pk for n, u in people.items()}
    for voter, name, accurate in (
        *((voter, "sound", True) for voter in ("new", "liked", "disputed")),
        ("new", "liked", False),
        ("new", "liked", True),
        ("new", "disputed", False),
        ("liked", "new", False),
        ("liked", "new", None),
    ):
        voting.vote(people[voter], course, ids[name], accurate)
    assert comments(client) == ["sound", "liked", "new", "disputed"]
    for user in (people["new"], teacher):
        answer = signed_in(user).put(f"{ALL}{ids['new']}/vote/", {"accurate": True}, JSON)
        assert answer.status_code == 403
    writing.write(people["sound"], course, {"comment": "Buy my notes"})
    assert comments(client)[0] == "liked"


def test_reviews_and_votes_have_daily_limits(course, ann, ben, monkeypatch):
    review = writing.write(ann, course, {"overall": 3, "comment": "Fine"})
    monkeypatch.setattr(writing, "REVIEWS_PER_DAY", 0)
    monkeypatch.setattr(voting, "VOTES_PER_DAY", 0)
    writing.write(ann, course, {"overall": 4})
    with pytest.raises(Refused, match="tomorrow"):
        writing.write(ben, course, {"overall": 4})
    with pytest.raises(Refused, match="tomorrow"):
        voting.vote(ben, course, review.pk, True)


def test_an_answer_shows_as_text_and_tells_the_author_once(
    course, ann, teacher, instructor, client
):
    review = writing.write(ann, course, {"overall": 3, "comment": "<i>Long</i>"})
    for text in ("Sorry", "<b>Sorry</b>"):
        answering.answer(teacher, instructor, review.pk, text)
    page = client.get("/course/CS-225/reviews/").text
    assert "&lt;i&gt;Long" in page
    assert "&lt;b&gt;Sorry" in page
    assert ann.person.notifications.count() == 1
    with pytest.raises(Forbidden):
        answering.answer(ann, Instructor.objects.create(name="Else", key="else"), review.pk, "Hi")


def test_a_merge_counts_a_student_once_and_a_detach_loses_nothing(
    load_courses, make_user, take, staff, client
):
    load_courses("courses", "code,title", "CS 1,Old", "CS 2,New", term="Fall 2024")
    old, new, both, one = *map(Course.objects.find, ["CS 1", "CS 2"]), *map(make_user, "ab")
    for user, course, term, stars in (
        (both, old, "Fall 2023", 1),
        (both, new, "Fall 2024", 5),
        (one, old, "Fall 2023", 3),
    ):
        take(user, course, term)
        writing.write(user, course, {"overall": stars, "comment": f"{stars} stars"})
    merged = identity.merge(staff, old, new)
    assert figures("CS 2")[:2] == (2, 4)
    identity.detach(staff, merged.listings.get(code="CS 1"))
    assert (figures("CS 1")[:2], figures("CS 2")[:2]) == ((2, 2), (1, 5))
    assert sorted(comments(client, "CS-1")) == ["1 stars", "3 stars"]


def test_erasure_takes_a_persons_reviews_and_votes_out_of_the_figures(course, ann, ben):
    writing.write(ann, course, {"overall": 1, "comment": "Dull"})
    review = writing.write(ben, course, {"overall": 5, "comment": "Fun"})
    voting.vote(ann, course, review.pk, False)
    assert download(ann)["course_reviews"]["reviews"][0]["comment"] == "Dull"
    delete_account(ann)
    assert figures()[:2] == (1, 5)
    assert Review.objects.values_list("inaccurate", "accuracy").get() == (0, 0.5)


def test_the_course_page_takes_five_queries_for_its_reviews(
    course, student, ann, rf, django_assert_num_queries
):
    for number in range(8):
        writing.write(student(f"s{number}"), course, {"overall": 3, "comment": "Fine"})
    course.refresh_from_db()
    (request := rf.get("/")).user = ann
    with django_assert_num_queries(5):
        shown = on_course.context(request, course, None)["reviews"]
    assert (len(shown["listed"]), shown["more"], shown["may_write"]) == (2, True, True)


def test_a_longer_record_costs_the_rating_screen_no_more_queries(ann, take, make_course, signed_in):
    client, counts = signed_in(ann), []
    for number in range(3):
        take(ann, added := make_course(f"ART {number}"))
        writing.write(ann, added, {"overall": 3})
        with CaptureQueriesContext(connection) as queries:
            client.get("/courses/rate/")
        counts.append(len(queries))
    assert counts[1] == counts[2]
