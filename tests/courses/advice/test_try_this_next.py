import pytest

from courses.catalogue.identity.actions import merge
from courses.catalogue.models import Course
from recommender.builds.actions import rebuild_and_wait
from recommender.models import Link

NEXT = "/api/v1/courses/CS-101/next/"


@pytest.fixture
def student(make_course, make_user, take, signed_in):
    """Signs in another student who took CS 101."""
    first = make_course("CS 101", "Bits", level=100)
    make_course("ART 300", "Mosaics", level=300)

    def make(name):
        user = make_user(name)
        take(user, first)
        return signed_in(user)

    return make


def test_a_suggestion_shows_nowhere_until_five_students_make_it(student, client, make_course):
    Link.objects.create(source=make_course("BIO 1"), target=make_course("BIO 2"))

    def explored(query=""):
        rebuild_and_wait("courses", ["links"])
        body = client.get(f"/api/v1/catalogues/courses/explore/?like=CS+101{query}").json()
        return [result["item"] for result in body["results"]]

    for name in "abcd":
        last = student(name)
        for _twice in range(2):
            last.post("/course/CS-101/next/", {"next": "art300"})
    own = {"code": "ART 300", "title": "Mosaics", "students": None, "own": True}
    assert last.get(NEXT).json() == [own]
    assert client.get(NEXT).json() == explored() == []

    student("e").put(f"{NEXT}ART-300/")
    assert "5 students suggest it" in client.get("/course/CS-101/", follow=True).text
    assert explored("&level=300") == ["ART 300"]
    assert explored("&level=100") == []

    last.delete(f"{NEXT}ART-300/")
    assert client.get(NEXT).json() == explored() == []


def test_only_a_student_of_the_course_may_suggest_and_only_another(student, member, signed_in):
    assert signed_in(member).put(f"{NEXT}ART-300/").status_code == 403
    assert student("a").put(f"{NEXT}CS-101/").status_code == 400
    assert not Link.objects.exists()


def test_a_suggestion_follows_a_course_that_is_merged(student, load_courses, staff):
    load_courses("courses", "code,title", "ART 200,Tiles", "HIST 200,Old tiles", term="Fall 2024")
    ann = student("ann")
    for code in ("HIST-200", "ART-300"):
        ann.put(f"{NEXT}{code}/")
    merge(staff, Course.objects.find("HIST 200"), Course.objects.find("ART 200"))
    assert [each["code"] for each in ann.get(NEXT).json()] == ["ART 200", "ART 300"]
