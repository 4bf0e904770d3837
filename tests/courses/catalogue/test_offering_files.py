import io
from dataclasses import astuple
from datetime import date

import pytest

from courses.catalogue.distributions import published
from courses.catalogue.models import Course, Listing, Section, Term, TermPart
from courses.catalogue.timetable import sections_of
from recommender.importing.actions import export
from recommender.importing.tables import BadFile, write_csv

FILES = {
    "sections": [
        "Year,Term,Subject,Number,Name,CRN,Section,Part of Term,Enrollment Status,Type,"
        "Start Time,End Time,Days of Week,Room,Building,Instructors,Capacity",
        '2024,Fall,GEO,210,Maps,7,A,,Closed,Lecture,09:00 AM,09:50 AM,MW,12,H,"Lee, A;Orr, B",30',
        '2024,Fall,GEO,210,Maps,7,A,,Closed,Lab,01:00 PM,02:50 PM,SaSu,3,Shed,"Lee, A",30',
        "2024,Fall,GEO,210,Maps,008,B,H2,Open (Restricted),Online,ARRANGED,,,,,Staff,",
    ],
    "terms": [
        "term,start_date,end_date,part_of_term,holidays",
        "Fall 2024,2024-08-26,2024-12-11,,2024-11-27..2024-11-28",
        "FA24,2024-10-21,2024-12-11,H2,",
    ],
    "grades": [
        "Subject,Course ,CRN,Course Title,Sched Type,Term,A Range,A+,A,A-,W,Primary Instructor",
        'GEO,210,7,Maps,LEC,Fall 2024,99,1,8,3,0,"Lee, A"',
        "GEO,210,7,Maps,LEC,Fall 2024,99,1,8,3,0,A Lee",
        'GEO,210,7,Maps,ONL,Fall 2024,99,2,"1,200",0,1,"Lee, A"',
        "GEO,210,8,Maps at Sea,LEC,Fall 2024,,N/A,N/A,N/A,N/A,",
        "GEO,210,9,Maps,LEC,Fall 2024,,<5,20,20,0,",
    ],
    "evaluations": [
        "code,term,question,mean,responses,instructor",
        "GEO 210,Fall 2024,Overall,4.25,31,A Lee",
        "geo210,Fall 2024,Overall,3.5,12,",
    ],
}


def exported(kind):
    text = io.StringIO()
    write_csv(text, *export("courses", kind))
    return text.getvalue().splitlines()


def timetable():
    course = Course.objects.find("GEO 210")
    return sections_of([course.pk], Term.objects.get(name="Fall 2024"))[course.pk]


def changes(summary):
    return {what: astuple(t)[:2] for what, t in summary.tallies.items() if t.created or t.updated}


@pytest.mark.parametrize(
    ("kind", "count"), [("sections", 2), ("terms", 2), ("grades", 4), ("evaluations", 2)]
)
def test_a_dry_run_foretells_and_neither_the_file_nor_its_export_changes_more(
    load_courses, kind, count
):
    foretold = load_courses(kind, *FILES[kind], dry_run=True)
    assert not Term.objects.exists()
    assert changes(foretold) == changes(load_courses(kind, *FILES[kind]))
    assert foretold.tallies[kind].created == count
    assert changes(load_courses(kind, *FILES[kind])) == {}
    again = load_courses(kind, *exported(kind))
    assert (changes(again), again.tallies[kind].unchanged) == ({}, count)


def test_a_section_has_its_meetings_teachers_and_dates(load_courses, django_assert_num_queries):
    load_courses("sections", *FILES["sections"])
    load_courses("terms", *FILES["terms"])
    course, term = Course.objects.get(), Term.objects.get()
    with django_assert_num_queries(4):
        timed, arranged = sections_of([course.pk], term)[course.pk]
    assert course.title == "Maps"
    assert [(each.type, each.when, each.room) for each in timed.meetings] == [
        ("Lecture", "Mon, Wed 9:00 AM – 9:50 AM", "H 12"),
        ("Lab", "Sat, Sun 1:00 PM – 2:50 PM", "Shed 3"),
    ]
    assert [each.name for each in timed.instructors] == ["Lee, A", "Orr, B"]
    assert (timed.seats, timed.status, arranged.status) == (30, "closed", "restricted")
    assert timed.meetings[0].start_date == date(2024, 8, 26)
    (meeting,) = arranged.meetings
    assert (arranged.key, arranged.instructors, meeting.arranged) == ("008", (), True)
    assert meeting.start_date == date(2024, 10, 21)
    assert meeting.holidays == (date(2024, 11, 27), date(2024, 11, 28))


def test_a_later_file_moves_a_meeting_and_keeps_what_it_does_not_mention(load_courses):
    load_courses("sections", *FILES["sections"])
    before = timetable()[0]
    load_courses("sections", "code,crn,enrolled", "GEO 210,7,28", term="Fall 2024")
    assert (timetable()[0].meetings, timetable()[0].seats_left) == (before.meetings, 2)

    later = ["code,crn,days,time", "GEO 210,7,TTh,1600-1650", "GEO 210,7,SaSu,1300-1450"]
    assert changes(load_courses("sections", *later, term="Fall 2024")) == {"sections": (0, 1)}
    after = timetable()[0]
    assert (after.id, after.instructors) == (before.id, before.instructors)
    assert [each[:5] for each in after.meetings] == [
        ("Lecture", "TR", 960, 1010, "H 12"),
        ("Lab", "SU", 780, 890, "Shed 3"),
    ]
    assert changes(load_courses("sections", *later, term="Fall 2024")) == {}


def test_a_cross_listed_section_is_shown_once(load_courses):
    load_courses(
        "sections",
        "code,section_id,section,days,start_time,end_time,instructor",
        "GEO 210,1,A,MW,9:00,9:50,Ann Lee",
        "GEO 210,2,B,MW,9:00,9:50,Ann Lee",
        "ART 210,3,B,MW,9:00,9:50,Ann Lee",
        "ART 210,4,C,F,9:00,9:50,Ann Lee",
        term="Fall 2024",
    )
    Listing.objects.update(course=Course.objects.find("GEO 210"))
    found = [(each.key, [other.key for other in each.also]) for each in timetable()]
    assert found == [("1", []), ("2", ["3"]), ("4", [])]


def test_both_rows_of_a_section_count_and_a_withheld_one_is_not_zero(load_courses):
    load_courses("grades", *FILES["grades"])
    found = published(Course.objects.get())
    assert found.overall.counts == {"A+": 3, "A": 1208, "A-": 3, "W": 1}
    assert ("Fall 2024", "registrar") in found.withheld


@pytest.mark.parametrize(
    ("kind", "lines", "cause"),
    [
        ("sections", ["code,crn,start,end", "GEO 1,1,11:00 PM,11:50 AM"], "does not end after"),
        ("sections", ["code,crn,seats", "GEO 1,1,30", "GEO 1,1,40"], "another value"),
        ("sections", ["code,days", "GEO 1,MW"], "section_id=HEADER"),
        ("grades", ["code,A,B", "GEO 1,0.25,0.75"], "whole number"),
        ("grades", ["code,A,B", "GEO 1,1e30,1"], "whole number"),
        ("grades", ["code,A Range", "GEO 1,12"], "no column of grades"),
        ("terms", ["start_date,end_date", "2024-12-11,2024-08-26"], "before the start"),
    ],
)
def test_a_bad_file_is_refused_whole(load_courses, kind, lines, cause):
    with pytest.raises(BadFile, match=cause):
        load_courses(kind, *lines, term="Fall 2024")
    assert not Section.objects.exists()
    assert not Term.objects.exists()


def test_one_date_settles_which_part_of_another_is_the_day(load_courses):
    load_courses("terms", "term,start,end,holidays", "Fall 2024,8/26/2024,12/11/2024,9/2/2024")
    assert exported("terms")[1] == "Fall 2024,2024-08-26,2024-12-11,,2024-09-02"


def test_numbers_that_a_spreadsheet_reformatted_name_the_same_section(load_courses):
    for row in ("GEO,210,40507,9,3", 'GEO,210.0,"40,507",9,3', "GEO,210,40507.0,,"):
        load_courses("grades", "Subject,Course,CRN,A,B", row, term="Fall 2024")
    assert published(Course.objects.get()).overall.total == 12


def test_dates_edited_on_the_site_stay(load_courses):
    load_courses("terms", *FILES["terms"])
    TermPart.objects.filter(name="").update(end=date(2024, 12, 20), edited=True)
    load_courses("terms", *FILES["terms"])
    assert TermPart.objects.get(name="").end == date(2024, 12, 20)


def test_the_api_lists_only_the_registrars_terms(load_courses, make_term, client):
    load_courses("terms", *FILES["terms"])
    make_term("My year abroad 2023")
    (term,) = client.get("/api/v1/terms/").json()["results"]
    assert term["term"] == "Fall 2024"
    assert term["dates"][0] == {
        "part_of_term": "",
        "start_date": "2024-08-26",
        "end_date": "2024-12-11",
        "holidays": ["2024-11-27", "2024-11-28"],
    }


def test_half_grades_are_not_dropped_from_a_distribution(load_courses):
    lines = "code,term,A,AB,B", "GEO 210,Fall 2024,5,4,3"
    with pytest.raises(BadFile, match="--column A-=AB"):
        load_courses("grades", *lines)
    load_courses("grades", *lines, columns={"A-": "AB"})
    assert published(Course.objects.get()).overall.total == 12
