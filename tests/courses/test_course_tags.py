import pytest

from courses.catalogue.identity import actions as identity
from courses.catalogue.models import Course
from courses.domain import DOMAIN
from recommender.models import Alias, Viewer
from recommender.tags import actions
from recommender.tags.box import commonest


@pytest.fixture
def courses(load_courses):
    load_courses("courses", "code,title", "CS 101,Programming", "ART 200,Drawing")
    load_courses("tags", "user,item,tag", "s1,cs101,puzzles", "s2,ART 200,charcoal")
    return Course.objects.get(key="CS 101"), Course.objects.get(key="ART 200")


def names(code):
    return [chip.name for chip in commonest(Course.objects.find(code).pk)]


def test_tags_follow_a_merge_and_go_back_when_it_is_undone(courses, staff, client):
    merged = identity.merge(staff, courses[1], courses[0])
    assert names("CS 101") == ["charcoal", "puzzles"]
    assert "Programming" in client.get("/courses/?q=charcoal").text
    identity.detach(staff, merged.listings.get(code="ART 200"))
    assert (names("CS 101"), names("ART 200")) == (["puzzles"], ["charcoal"])


def test_the_export_does_not_say_which_student_tagged_a_course(courses, member, command):
    actions.tag(Viewer.of(member), DOMAIN, courses[0], ["unfair"])
    assert names("CS 101") == ["puzzles", "unfair"]
    rows = command("export", "tags", "--catalogue", "courses")[1:]
    assert [row[0] for row in rows] == ["s1", "s2"]


def test_the_finder_and_advice_take_a_tag(courses, member, signed_in):
    for page in ("/courses/?", "/api/v1/courses/?", "/courses/advice/?later=true&"):
        text = signed_in(member).get(f"{page}tag=Charcoal").text
        assert ("Drawing" in text, "Programming" in text) == (True, False), page


@pytest.mark.parametrize("guess", ["unfair", "charcoal"])
def test_importing_a_guess_does_not_tell_whether_a_student_gave_a_tag(
    courses, member, load_courses, guess
):
    Alias.objects.create(realm=DOMAIN.realm, key="s77", person=member.person)
    actions.tag(Viewer.of(member), DOMAIN, courses[0], ["unfair"])
    before = commonest(courses[0].pk)
    load_courses("tags", "user,item,tag", f"s77,CS 101,{guess}")
    assert commonest(courses[0].pk) == before
