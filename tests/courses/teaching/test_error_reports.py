import pytest

from commons.accounts.actions.own_data import delete_account
from courses.catalogue.models import Course
from courses.teaching import queues
from courses.teaching.actions import reporting
from courses.teaching.models import ErrorReport
from recommender.errors import Refused, Unknown
from recommender.models import Viewer

REPORT, REPORTED = "/course/GEO-101/report/", "An error was reported in GEO 101"


def test_a_report_reaches_the_teacher_unsigned_and_the_student_hears_back(
    teacher, student, staff, signed_in, told
):
    for _twice in range(2):
        signed_in(student).post(REPORT, {"text": "It is four credits"})
    report, own = ErrorReport.objects.get(), signed_in(teacher)
    assert (told(teacher)[1:], told(staff)) == ([REPORTED], [])
    assert not teacher.person.notifications.exclude(actor=None).exists()
    for path in ("/courses/teaching/", "/api/v1/me/teaching/errors/"):
        assert "four credits" in own.get(path).text
        assert "zuleika" not in own.get(path).text

    for state in ("resolved", "dismissed"):
        own.post(f"/courses/teaching/errors/{report.pk}/", {"state": state, "reply": "Fixed now"})
    assert told(student) == ["Your report on GEO 101 was resolved"]
    assert "Fixed now" in signed_in(student).get(REPORT).text
    assert "four credits" not in own.get("/courses/teaching/").text


def test_without_a_current_teacher_it_goes_to_staff(
    course, approved, student, staff, signed_in, told
):
    former = approved("Ames")
    report = reporting.report(student, course, "Wrong title")
    assert told(staff) == [REPORTED]
    assert "Wrong title" in signed_in(staff).get("/staff/catalogue-errors/").text
    for outsider in (former, student):
        assert not queues.reports(Viewer.of(outsider))
        with pytest.raises(Unknown):
            reporting.settle(outsider, report.pk, "dismissed")
    delete_account(student)
    assert told(staff) == []


def test_reports_are_limited_in_length_and_number(course, student, signed_in):
    for text in (" \0", "x" * 1001):
        assert signed_in(student).post(REPORT, {"text": text}).status_code == 400
    for number in range(10):
        reporting.report(student, course, f"Error {number}")
    with pytest.raises(Refused, match="tomorrow"):
        reporting.report(student, course, "One more")


def test_a_report_follows_its_course_into_a_merge(teacher, student, load_courses):
    load_courses("courses", "code,title", "ENV 101,Rocks", term="Fall 2024")
    report = reporting.report(student, Course.objects.find("ENV 101"), "Wrong title")
    load_courses("equivalents", "code,equivalent", "ENV 101,GEO 101")
    assert list(queues.reports(Viewer.of(teacher))) == [report]
