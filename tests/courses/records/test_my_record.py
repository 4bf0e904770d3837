import html
import re

import pytest

from courses.catalogue.models import Course, Term
from courses.records import studies
from courses.records.actions import attempts, choices
from courses.records.entries import Entry
from courses.records.holdings import earned_ids
from courses.records.models import Taken
from courses.records.overview import overview

PAGE, API = "/courses/record/", "/api/v1/me/record/"


@pytest.fixture
def own(ann, signed_in, make_course):
    make_course("CS 101")
    make_course("CS 102", least_credits=1, most_credits=4)
    return signed_in(ann)


def send(method, path, **body):
    return method(API + path, body, content_type="application/json")


def inputs(response):
    found = re.findall(r'<input [^>]*name="(\w+)" value="([^"]*)"', response.text)
    return [(name, html.unescape(value)) for name, value in found]


def test_the_record_adds_up_by_term_and_overall(own, ann):
    for entry in (
        {"code": "cs101", "term": "fall 2023", "grade": "b"},
        {"code": "CS-102", "term": "SP24", "grade": "A", "credits": 2},
        {"title": "Pottery", "source": "transfer", "grade": "D", "credits": 4},
    ):
        for _twice in range(2):
            assert send(own.post, "courses/", **entry).status_code == 201
    record = own.get(API).json()
    assert (record["credits"], record["gpa"]) == (9, pytest.approx(3.4))
    terms = [(term["term"], term["credits"], term["gpa"]) for term in record["terms"]]
    assert terms == [("", 4, None), ("Fall 2023", 3, 3), ("Spring 2024", 2, 4)]
    assert "3.40" in own.get(PAGE).text
    first = record["terms"][1]["courses"][0]["entry"]["id"]
    assert send(own.patch, f"courses/{first}/", grade="F").json()["term"] == "Fall 2023"
    assert earned_ids(ann.person_id) == {Course.objects.find("CS 102").pk}


@pytest.mark.parametrize(
    "wrong",
    [
        {"code": "ZZ 999"},
        {"code": "CS\0"},
        {"code": ""},
        {"term": "whenever"},
        {"term": "Fall 2099"},
        {"grade": "Z"},
        {"grade": "97"},
        {"credits": "NaN"},
        {"credits": 1e9},
        {"source": "imported"},
    ],
    ids=str,
)
def test_a_wrong_entry_is_refused_and_leaves_no_course_or_term(own, wrong):
    good = {"code": "CS 101", "term": "Fall 2023"}
    assert own.post(PAGE + "add/", good | wrong).status_code == 400
    assert send(own.post, "transcript/confirm/", entries=[good, good | wrong]).status_code == 400
    assert (Taken.objects.count(), Term.objects.count(), Course.objects.count()) == (0, 0, 2)


def test_a_removal_deletes_the_grade_and_can_be_undone(own, ann):
    entry = Entry("CS 102", "Fall 2023", "B+", 2.5)
    path = f"{PAGE}{attempts.add(ann, entry).pk}/remove/"
    own.post(path)
    notice = own.post(path, follow=True)
    assert not Taken.objects.exists()
    own.post(PAGE + "add/", dict(reversed(inputs(notice))))
    assert Entry.of(Taken.objects.get()) == entry


def test_a_pasted_transcript_is_checked_then_added_once_and_leads_to_rating(own):
    text = "Fall 2023\nCS 101 Basics 3.0 A\nCS 102 More 2.0 B"
    checking = own.post(PAGE + "transcript/", {"text": text})
    assert not Taken.objects.exists()
    form = {"entry": [v for name, v in inputs(checking) if name == "entry"], "grade-1": "B-"}
    for _twice in range(2):
        assert own.post(PAGE + "transcript/confirm/", form).url == "/courses/rate/"
    assert sorted(Taken.objects.values_list("grade", "credits")) == [("A", 3), ("B-", 2)]
    assert own.post(PAGE + "transcript/confirm/", {"entry": "[1, 2]"}).status_code == 302
    understood = send(own.post, "transcript/", text=text).json()["understood"]
    assert [each["effect"] for each in understood] == ["known", "known"]


def test_nobody_else_reaches_a_record_and_no_cache_keeps_it(own, ann, staff, signed_in, client):
    pk = attempts.add(ann, Entry("CS 101", grade="D-")).pk
    choices.set_studies(ann, major="Zymurgy")
    other = signed_in(staff)
    assert other.get(API).json()["terms"] == []
    for answer in (
        other.get(f"{PAGE}{pk}/"),
        other.post(f"{PAGE}{pk}/remove/"),
        send(other.patch, f"courses/{pk}/"),
        send(other.delete, f"courses/{pk}/"),
    ):
        assert answer.status_code == 404
    assert "Zymurgy" not in other.get(f"/people/{ann.person_id}/").text
    assert (client.get(API).status_code, client.get(PAGE).status_code) == (401, 302)
    for path in (API, PAGE, f"{PAGE}{pk}/"):
        assert "no-store" in own.get(path)["Cache-Control"]


def test_a_major_outlasts_imports_and_only_common_ones_are_suggested(own, ann, load):
    people = [f"p{n},History,2" for n in range(5)]
    load("people", "user,major,year", *people, "rare,Zymurgy,3")
    assert (studies.known("major"), studies.known("year")) == (["History"], ["2"])
    send(own.patch, "", major="history", pools_grades=True)
    load("people", "user,major,year", f"{ann.person.key},Art,4")
    record = send(own.patch, "", withdrawn=False).json()
    assert (record["major"], record["year"], record["pools_grades"]) == ("History", "4", True)


def test_a_long_record_takes_no_more_queries(own, ann, django_assert_max_num_queries):
    years = range(2010, 2024)
    with django_assert_max_num_queries(20 + 4 * len(years)):
        attempts.add_all(
            ann, [Entry(c, f"Fall {y}", "A") for y in years for c in ("CS101", "CS102")]
        )
    for path in (PAGE, API):
        with django_assert_max_num_queries(9):
            own.get(path)


def test_credit_is_not_given_for_both_of_two_courses(ann, signed_in, load_courses):
    load_courses(
        "courses",
        "code,credits,description",
        "GEO 101,3,Rocks. Credit is not given for both GEO 101 and ART 110.",
        "GEO 110,4,Stones. Same as ART 110.",
    )
    attempts.add(ann, Entry("GEO 101", "Fall 2023", "B"))
    attempts.add(ann, Entry("GEO 110", "Fall 2024", "A"))
    assert overview(ann.person_id).totals == (3, pytest.approx((3 * 3 + 4 * 4) / 7))
    assert "Credit is not given for both" in signed_in(ann).get(PAGE).text


def test_a_refusal_can_quote_broken_text(own):
    assert send(own.post, "courses/", code="CS 101", source="\ud800").status_code == 400
