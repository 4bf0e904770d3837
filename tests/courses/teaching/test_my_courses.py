import pytest

from courses.catalogue.models import Course
from courses.reviews.models import Answer
from courses.teaching.actions import editing

EDIT, WORDS = "/course/GEO-101/edit/", "/api/v1/courses/GEO-101/description/"
JSON = "application/json"


@pytest.fixture
def new_catalogue(load_courses):
    rows = "code,title,description", "GEO 101,Stones,All about stones."
    return lambda: load_courses("courses", *rows, term="Fall 2025")


def test_an_edit_outlives_an_import_until_the_teacher_goes_back(
    course, teacher, signed_in, new_catalogue
):
    signed_in(teacher).post(EDIT, {"description": "My own words.", "notes": "Bring *boots*."})
    new_catalogue()
    course.refresh_from_db()
    assert (course.title, course.text) == ("Stones", "My own words.")
    restored = signed_in(teacher).delete(WORDS).json()
    assert restored == {"description": "All about stones.", "notes": "Bring *boots*."}


def test_saving_notes_on_an_old_form_keeps_the_newer_description(
    course, teacher, signed_in, new_catalogue
):
    new_catalogue()
    old = dict.fromkeys(["description", "description_shown"], "All about rocks.")
    signed_in(teacher).post(EDIT, old | {"notes": "Hello", "notes_shown": ""})
    course.refresh_from_db()
    assert (course.text, course.notes, course.edited) == ("All about stones.", "Hello", [])


def test_a_refused_edit_saves_nothing_and_keeps_what_was_typed(course, teacher, signed_in):
    typed = {"description": "x" * (editing.MAX_TEXT + 1), "notes": "Bring boots"}
    page = signed_in(teacher).post(EDIT, typed)
    assert page.status_code == 400
    assert "Bring boots" in page.text
    assert Course.objects.get().notes == ""


def test_only_current_teachers_and_staff_may_edit(approved, student, staff, signed_in, review):
    answer = f"/course/GEO-101/reviews/{review('ann', comment='Hard').pk}/answer/"
    for outsider in map(signed_in, (student, approved("Ames"))):
        refused = [
            outsider.post(EDIT, {"notes": "Mine"}),
            outsider.post(f"{EDIT}restore/"),
            outsider.patch(WORDS, {"notes": "Mine"}, JSON),
            outsider.get("/course/GEO-101/teaching/"),
            outsider.get("/api/v1/courses/GEO-101/unanswered/"),
            outsider.post(answer, {"text": "No"}),
        ]
        assert {each.status_code for each in refused} == {403}
    assert signed_in(staff).patch(WORDS, {"notes": "Ours"}, JSON).json()["notes"] == "Ours"
    assert signed_in(staff).post(answer, {"text": "No"}).status_code == 403


def test_a_teacher_answers_a_review_without_learning_who_or_when(teacher, signed_in, review):
    written, own = review("zuleika", comment="Too many rocks"), signed_in(teacher)
    review("silent")
    assert own.get("/api/v1/me/teaching/").json()[0]["unanswered"] == 1
    page = own.get("/course/GEO-101/teaching/").text
    assert "Too many rocks" in page
    assert "zuleika" not in page
    listed = own.get("/api/v1/courses/GEO-101/unanswered/").json()["results"]
    assert listed == [{"id": written.pk, "overall": 4, "comment": "Too many rocks"}]
    own.post(f"/course/GEO-101/reviews/{written.pk}/answer/", {"text": "It is geology."})
    assert Answer.objects.get().instructor.name == "Chen, Cy"
    assert "Too many rocks" not in own.get("/course/GEO-101/teaching/").text


def test_a_course_is_compared_with_its_own_department(course, teacher, signed_in, make_course):
    Course.objects.update(stars=4, gpa=None)
    for code, stars in (("GEO 102", 2), ("GEO 103", 5), ("GEO 104", None), ("ART 101", 1)):
        make_course(code, stars=stars)
    assert signed_in(teacher).get("/api/v1/courses/GEO-101/department/").json() == [
        {"measure": "stars", "value": 4, "department": 3.5, "others": [2, 5]}
    ]
    assert "Higher than 1 of 2 other" in signed_in(teacher).get("/course/GEO-101/teaching/").text
