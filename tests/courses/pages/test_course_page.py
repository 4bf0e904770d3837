import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from courses.catalogue import charts
from courses.catalogue.models import Course
from recommender.builds.actions import rebuild_and_wait

API = "/api/v1/courses/"


def test_any_spelling_or_other_code_leads_to_one_address(client, botany):
    assert client.get("/course/bot200/").url == "/course/BOT-200/"
    moved = client.get("/course/BIO 200/grades/?term=Fall+2024")
    assert moved.url == "/course/BOT-200/grades/?term=Fall+2024"


def test_overview_holds_the_gist_of_every_tab_and_keeps_text_as_text(client, botany):
    page = client.get("/course/BOT-200/").text
    for words in (
        "Also listed as BIO 200",
        "4 credits",
        'href="/course/BOT-100/"',
        "Trees &lt;i&gt;",
        "20 A, 18 B, 2 F",
        "not counted: Fall 2023",
        "Mon, Wed 9:00 AM – 9:50 AM",
        "80 seats",
        "Time to be arranged",
    ):
        assert words in page
    assert "Ferns <b>" not in page


def test_only_staff_are_offered_editing_and_managing(botany, signed_in, member, staff):
    for user, offered in ((member, False), (staff, True)):
        page = signed_in(user).get("/course/BOT-200/").text
        assert ("/BOT-200/manage/" in page, "/BOT-200/edit/" in page) == (offered, offered)


def test_courses_of_a_reused_number_link_to_each_other(client, botany, signed_in, staff):
    signed_in(staff).post(f"{API}BOT-200/split/", {"term": "Fall 2024"}, "application/json")
    old = Course.objects.get(retired=True, subject="BOT").get_absolute_url()
    assert f'href="{old}"' in client.get("/course/BOT-200/").text
    assert re.search(r'now belongs to <a href="/course/BOT-200/"', client.get(old).text)


def test_only_courses_that_students_took_together_are_said_to_be(client, botany, load_courses):
    assert "Often taken with" not in client.get("/course/BOT-200/").text
    taken = [f"s{n},BOT {number},Fall 2024,A" for n in range(12) for number in (100, 200)]
    load_courses("transcripts", "user,code,term,grade", *taken)
    rebuild_and_wait("courses", ["related"])
    page = client.get("/course/BOT-200/").text
    together = page.partition("Often taken with")[2].partition("</section>")[0]
    assert "12 students took both" in together
    assert "BOT 300" not in together


@pytest.mark.parametrize(
    ("query", "counts", "withheld"),
    [
        ("", {"A": 20, "B": 18, "F": 2}, ["Fall 2023"]),
        ("term=fa2024", {"A": 15, "B": 13, "F": 2}, []),
        ("instructor=ash", {"A": 17, "B": 11, "F": 2}, ["Fall 2023"]),
        ("term=Fall 2024&instructor=Birch", {"A": 3, "B": 7, "F": 0}, []),
        ("term=Fall 2023", {}, ["Fall 2023"]),
    ],
)
def test_grades_are_those_of_the_choice(client, botany, query, counts, withheld):
    answer = client.get(f"{API}bio200/grades/?{query}").json()
    assert (answer["counts"], [each["term"] for each in answer["withheld"]]) == (counts, withheld)
    page = client.get(f"/course/BOT-200/grades/?{query}").text
    assert ("grade-bars" in page, "No grades may be shown" in page) == (bool(counts), not counts)
    assert all(f"<b>{count}</b> {grade}" in page for grade, count in counts.items())


def test_endpoints_give_the_rule_and_a_terms_sections(client, botany):
    course = client.get(f"{API}bio200/").json()
    assert [course[name] for name in ("code", "url", "prerequisites", "unlocks")] == [
        "BOT 200", "/course/BOT-200/", "BOT 100", ["BOT 300"],
    ]  # fmt: skip
    lecture, trip = client.get(f"{API}BOT-200/sections/").json()["results"]
    assert (lecture["meetings"][0]["start_time"], lecture["seats"]) == ("09:00", 80)
    assert all(meeting["arranged"] for meeting in trip["meetings"])
    earlier = client.get(f"{API}BOT-200/sections/?term=sp24").json()
    assert [each["section"] for each in earlier["results"]] == ["OLD"]


def test_many_sections_cost_no_more_queries_and_stay_short(botany, load_courses, signed_in, member):
    client = signed_in(member)

    def queries():
        with CaptureQueriesContext(connection) as made:
            for tab in ("", "grades/", "sections/"):
                assert client.get(f"/course/BOT-200/{tab}").status_code == 200
        return len(made)

    queries()
    few = queries()
    labs = [
        f"BOT 200,9{n},Lab,T,{8 + n // 10}:{n % 10}5,19:00,Aide {'x' * n}y" for n in range(50)
        if n % 10 < 6
    ]  # fmt: skip
    header = "code,section_id,type,days,start_time,end_time,instructor"
    load_courses("sections", header, *labs, term="Fall 2024")
    assert queries() == few
    assert "Mon, Wed 9:00 AM" in client.get("/course/BOT-200/").text
    first, second = (client.get(f"/course/BOT-200/sections/?page={n}").text for n in (1, 2))
    assert "L1" in first
    assert (first.count("<small>Lab<"), second.count("<small>Lab<")) == (18, 12)


def test_bad_addresses_are_refused(client, botany):
    for path, status in {
        "NO-1/": 404,
        "%00/": 404,
        "BOT-200/grades/?term=Fall+1999": 404,
        "BOT-200/grades/?term=%00": 400,
        f"BOT-200/grades/?instructor={'9' * 40}": 404,
        "BOT-200/grades/?instructor=²": 404,
        "BOT-200/sections/?term=Never": 404,
    }.items():
        assert [client.get(root + path).status_code for root in (API, "/course/")] == [status] * 2


def test_comparison_shows_each_course_once_on_one_scale(client, botany):
    page = client.get("/courses/compare/?course=bot100&course=BIO+200&course=BOT-200").text
    assert page.count('<th scope="col">') == 2
    assert 'href="?course=BOT-200" aria-label="Remove BOT 100"' in page
    # Nine in ten got an A in one, and half in the other.
    high, low = map(int, re.findall(r'class="grade-A"[^>]* height="(\d+)"', page))
    assert low / high == pytest.approx(0.5 / 0.9, abs=0.01)


def test_comparison_explains_a_mistake_and_keeps_the_rest(client, botany):
    page = client.get("/courses/compare/?course=BOT-100&course=%00moss")
    assert (page.status_code, "“moss”" in page.text, "Mosses" in page.text) == (404, True, True)
    assert client.get("/courses/compare/", {"course": [*"abcde"]}).status_code == 400


def test_trend_breaks_at_a_withheld_term():
    drawn = charts.trend([("One", 3.0), ("Two", None), ("Three", 3.5), ("Four", 3.25)])
    assert (drawn.count("<circle"), drawn.count('class="rise"')) == (3, 1)
