import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from courses.catalogue.models import Course
from courses.planning.schedule.actions import shopping
from courses.planning.schedule.fitting import fitter

PAGE = "/courses/schedule/"


@pytest.mark.parametrize(
    ("parts", "certain"),
    [
        (("A", "B"), []),
        (("Second half", "First half"), []),
        (("S1", "S2"), []),
        (("A", "a"), [True]),
        (("Full term", "B"), [True]),
        (("1", "2"), [False]),
        (("S2", "S2A"), [False]),
    ],
)
def test_half_terms_do_not_clash_and_doubt_is_admitted(
    timetable, load_courses, student, parts, certain
):
    load_courses("terms", "term,start_date,end_date", "Fall 2024,2024-08-26,2024-12-11")
    timetable(*(f"ART 10{n},{n},X,,{part},MW,9:00,9:50" for n, part in enumerate(parts)))
    assert [each["certain"] for each in student.shop("ART 100", "ART 101")["clashes"]] == certain


def test_a_students_dates_settle_a_doubt_by_the_days_that_both_meet(timetable, student):
    timetable("ART 100,1,X,,P,M,9:00,9:50", "ART 101,2,X,,Q,M,9:00,9:50")
    student.shop("ART 100", "ART 101")
    assert "cannot be told" in student.client.get(PAGE).text

    def clashes(second_starts):
        spans = {"P": ("2024-08-26", "2024-10-18"), "Q": (second_starts, "2024-12-11")}
        dates = [{"part_of_term": p, "start_date": a, "end_date": b} for p, (a, b) in spans.items()]
        return [each["certain"] for each in student.call("post", "dates/", dates=dates)["clashes"]]

    assert clashes("2024-10-14") == [True]
    assert clashes("2024-10-15") == []


def test_a_lecture_needs_its_lab_but_not_its_online_twin(timetable, student):
    timetable(
        "BIO 100,1,L,Lecture,,MW,9:00,9:50",
        "BIO 100,2,ON,Online,,,ARRANGED,",
        "BIO 100,3,B1,Laboratory,,T,9:00,11:50",
        "BIO 100,4,B2,Online Lab,,R,9:00,11:50",
        "BIO 100,5,IS,Independent Study,,,ARRANGED,",
    )
    student.shop("BIO 100")
    assert student.choose("BIO 100", "L")["courses"][0]["missing"] == ["Laboratory / Online Lab"]
    assert student.choose("BIO 100", "ON", "B1")["courses"][0]["missing"] == []
    assert "BIO 100 ON" in student.client.get(PAGE).text.partition('class="arranged"')[2]
    student.choose("BIO 100", "L", "B2", "IS", status=400)
    assert student.chosen() == {"BIO 100": ["B1", "ON"]}
    assert student.weeks()[-1] == ["IS"]


def test_a_course_that_is_off_neither_counts_nor_clashes_and_keeps_its_section(timetable, student):
    timetable("ART 100,1,X,,,M,9:00,9:50", "ART 101,2,Y,,,M,9:30,10:50")
    Course.objects.update(least_credits=1, most_credits=4)
    assert student.shop("ART 100", "art101", "ART-101")["credits"] == [2, 8]
    student.client.post(f"{PAGE}course/ART-101/")
    week = student.call("get")
    assert (week["credits"], week["clashes"]) == ([1, 4], [])
    assert student.chosen() == {"ART 100": ["X"], "ART 101": ["Y"]}


def test_a_later_import_and_a_merge_wipe_nothing(timetable, load_courses, student):
    timetable("ART 100,1,X,Lecture,,M,9:00,9:50", "DES 100,2,Y,Lecture,,T,9:00,9:50")
    student.shop("ART 100", "DES 100")
    timetable("ART 100,1,X,Lecture,,F,14:00,14:50", "DES 100,2,Y,Lecture,,T,9:00,9:50,Cancelled")
    load_courses("equivalents", "code,same_as", "DES 100,ART 100")
    assert list(student.chosen().values()) == [["X", "Y"]]
    page = student.client.get(PAGE).text
    assert "2:00 PM – 2:50 PM" in page
    assert "Cancelled" in page


def test_a_list_made_before_any_timetable_is_kept_for_the_first(make_course, timetable, student):
    make_course("ART 100")
    assert "On my list" in student.client.post("/course/ART-100/shop/", HTTP_HX_REQUEST="true").text
    assert "No timetable yet" in student.client.get(PAGE).text
    student.call("post", "link/", 400)
    timetable("ART 100,1,X,,,M,9:00,9:50")
    assert student.weeks() == [["X"]]
    assert "On my list" in student.client.get("/courses/").text


def test_a_course_fits_only_with_all_its_components(timetable, make_course, student, member):
    timetable(
        "ART 100,1,X,,P,M,9:00,9:50",
        "BIO 100,2,L,Lecture,,T,9:00,9:50",
        "BIO 100,3,B,Lab,,M,9:00,11:50",
        "CS 100,4,X,,,M,9:50,11:00",
        "DES 100,5,X,,Q,M,9:00,9:50",
    )
    make_course("ECO 100")
    student.shop("ART 100")
    ids = list(Course.objects.order_by("key").values_list("pk", flat=True))
    found = fitter(member.person_id)(ids)
    assert [found[pk] for pk in ids] == [True, False, True, None, None]


def test_mistakes_and_limits_are_refused(timetable, student, monkeypatch):
    timetable("ART 100,1,X,,,M,9:00,9:50", "ART 101,2,Y,,,M,9:00,9:50")
    monkeypatch.setattr(shopping, "MAX_COURSES", 1)
    student.shop("ART 100")
    student.call("post", "courses/", 400, code="ART 101")
    student.call("patch", "courses/ART-101/", 404, active=False)
    student.call("patch", "courses/ART-100/", 400, active=False, sections=[10**30])
    student.call("get", "", 404, term="Fall 1999")
    student.call("get", "alternatives/", 400, after="25:00")
    student.call("post", "dates/", 400, time_zone="../../etc/passwd")
    for span in (("", "2024-12-01", "2024-08-01"), ("Z", "2024-08-01", "2024-12-01")):
        dates = [dict(zip(("part_of_term", "start_date", "end_date"), span, strict=True))]
        student.call("post", "dates/", 400, dates=dates)
    assert student.client.get(f"{PAGE}?term=%00").status_code == 404
    assert student.client.post(f"{PAGE}use/", {"section": "²"}).status_code == 302
    assert student.call("get")["courses"][0]["active"]


def test_more_courses_cost_no_more_queries(timetable, student):
    timetable(*(f"ART 10{n},{n},X,,,M,{9 + n}:00,{9 + n}:50" for n in range(6)))

    def queries():
        with CaptureQueriesContext(connection) as made:
            for page in (PAGE, f"{PAGE}alternatives/", f"{PAGE}export/", "/courses/"):
                assert student.client.get(page).status_code == 200
        return len(made)

    student.shop("ART 100")
    queries()
    few = queries()
    student.shop(*(f"ART 10{n}" for n in range(6)))
    assert queries() == few


def test_the_schedule_and_a_course_open_on_the_next_term(client, make_user, load_courses):
    year = timezone.localdate().year + 1
    for term in ("Fall 2001", f"Spring {year}", f"Fall {year}"):
        load_courses("sections", "code,section_id", "ART 101,1", term=term)
    client.force_login(make_user("ada"))
    page = client.get("/courses/schedule/").context
    assert page["week"].term.name == f"Spring {year}"
    assert [term.name for term in page["terms"]][1:] == [f"Spring {year}", f"Fall {year}"]
    assert client.get("/course/art101/", follow=True).context["brief"].term == f"Spring {year}"


def test_a_menu_gives_times_briefly(client, make_user, timetable):
    timetable("ART 101,1,A,Lecture,,MW,09:00,09:50", "ART 101,2,B,Lecture,,F,11:30,13:00")
    client.force_login(make_user("ada"))
    client.post("/course/art101/shop/")
    page = client.get("/courses/schedule/").text
    assert "A · Mon Wed 9–9:50 AM" in page
    assert "B · Fri 11:30 AM–1 PM" in page
