from datetime import UTC, datetime
from io import StringIO

import pytest
import vobject
from dateutil import tz

from commons.site.models import SiteSettings
from courses.catalogue.models import TermPart
from courses.planning.schedule.personal_data import HOLDING
from recommender.models import Person

PAGE = "/courses/schedule/"
TERM = {"start_date": "2024-10-23", "end_date": "2024-11-14"}


@pytest.fixture
def evenings(timetable, student):
    timetable("ART 100,1,X,Lecture,,TR,19:00,20:15", "BIO 100,2,Y,Online,,,ARRANGED,")
    student.shop("ART 100", "BIO 100")


def test_a_calendar_keeps_its_hour_over_daylight_saving_and_skips_holidays(evenings, student):
    holidays = ["2024-10-24", "2024-11-07"]
    student.call("post", "dates/", dates=[TERM], holidays=holidays, time_zone="America/Chicago")
    text = student.client.get(f"{PAGE}calendar.ics").text
    (event,) = vobject.readOne(text).vevent_list
    # By the file's own account of the zone, as an app that does not know its name would read it.
    zone = tz.tzical(StringIO(text)).get()
    starts = [each.replace(tzinfo=zone).astimezone(UTC) for each in event.getrruleset(True)]
    # 7 p.m. in Chicago is midnight in UTC, and from 3 November it is 1 a.m.
    expected = [(10, 30, 0), (11, 1, 0), (11, 6, 1), (11, 13, 1), (11, 15, 1)]
    assert starts == [datetime(2024, *each, tzinfo=UTC) for each in expected]
    assert "BIO 100 Y" in text


def test_an_event_keeps_its_id_when_its_section_moves(evenings, timetable, student):
    def event():
        return vobject.readOne(student.client.get("/api/v1/me/schedule/calendar/").text).vevent

    student.call("post", "dates/", dates=[TERM], time_zone="Europe/Berlin")
    before = event()
    timetable("ART 100,1,X,Lecture,,F,8:00,9:15")
    assert (event().uid.value, event().dtstart.value.hour) == (before.uid.value, 8)


def test_zone_and_dates_are_asked_for_until_staff_set_them(
    evenings, student, staff, signed_in, load_courses
):
    admin, zone = signed_in(staff), {"time_zone": "Asia/Tokyo"}
    form = {"first": "2024-10-23", "last": "2024-11-14", "holidays": "2024-11-04..2024-11-05"}
    assert "Give them first" in student.client.get(f"{PAGE}calendar.ics", follow=True).text
    for client, status in ((student.client, 403), (admin, 302)):
        assert client.post("/staff/terms/", form).status_code == status
    assert "time zone is not set" in student.client.get(f"{PAGE}calendar.ics", follow=True).text
    for client, status in ((student.client, 403), (admin, 200)):
        assert client.put("/api/v1/time-zone/", zone, "application/json").status_code == status
    load_courses("terms", "term,start_date,end_date", "Fall 2024,2024-01-01,2024-02-01")
    assert TermPart.objects.get().holidays == ["2024-11-04", "2024-11-05"]
    text = student.client.get(f"{PAGE}calendar.ics").text
    assert "DTSTART;TZID=Asia/Tokyo:20241024T190000" in text
    assert "EXDATE;TZID=Asia/Tokyo:20241105T190000" in text


@pytest.mark.parametrize(
    "form",
    [{"first": "2024-10-23"}, {"first": "0001-01-01", "last": "9999-12-31"}, {"holidays": "soon"}],
)
def test_wrong_dates_are_shown_on_the_form(evenings, student, form):
    assert student.client.post(f"{PAGE}export/", form).status_code == 400


@pytest.mark.parametrize("end", ["revoked", "suspended", "erased"])
def test_a_link_works_without_a_session_until_it_ends(evenings, student, member, client, end):
    student.call("post", "dates/", dates=[TERM], time_zone="America/Chicago")
    links = student.call("post", "link/")["links"]
    assert student.call("post", "link/")["links"] == links
    page = client.get(links["page"])
    assert ("ART 100" in page.text, page["Referrer-Policy"]) == (True, "no-referrer")
    SiteSettings.objects.create(members_only=True)
    assert client.get(links["page"]).status_code == 302
    assert "ART 100" in client.get(links["feed"]).text
    if end == "revoked":
        student.call("delete", "link/")
        student.call("post", "link/")
    elif end == "suspended":
        Person.objects.filter(pk=member.person_id).update(suspended=True)
    else:
        member.delete()
        member.person.delete()
    assert client.get(links["feed"]).status_code == 404


def test_the_download_of_ones_data_holds_the_list_but_not_the_link(evenings, student, member):
    token = student.call("post", "link/")["links"]["page"].split("/")[-2]
    held = HOLDING.export(member.person)
    assert [each["code"] for each in held["sections"]] == ["ART 100", "BIO 100"]
    assert held["terms"][0]["shared"]
    assert token not in str(held)
