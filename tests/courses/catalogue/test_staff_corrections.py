import pytest

from courses.catalogue.models import Course, Decision, Section

HEADER = "code,title,description,prerequisites"
MOSSES = "Field study of mosses and liverworts in local woodland."


@pytest.fixture
def desk(staff, signed_in):
    return signed_in(staff)


@pytest.fixture
def renumbered(load_courses):
    """BOT 110 became BOT 210, and each has a section."""
    for code, term in (("BOT 110", "Fall 2020"), ("BOT 210", "Fall 2023")):
        load_courses("courses", HEADER, f"{code},Mosses,{MOSSES},", term=term)
        load_courses("sections", "code,section", f"{code},A", term=term)


def sections_of(code):
    return Section.objects.filter(listing__course=Course.objects.find(code)).count()


def test_staff_follow_a_suspect_to_a_preview_then_merge_and_detach(desk, renumbered):
    link = "/course/BOT-110/manage/merge/?into=BOT-210"
    assert link in desk.get("/staff/courses/").text
    effect = desk.get(link).context["effect"]
    assert [(c.code, c.counts["sections"]) for c in effect.after] == [("BOT 210", 2)]
    assert (Course.objects.count(), Decision.objects.count()) == (2, 0)

    page = desk.post("/course/BOT-110/manage/merge/", {"into": "bot210"}, follow=True)
    assert sections_of("BOT 110") == 2
    assert "No doubtful numbers" in desk.get("/staff/courses/").text

    old = next(run for run in page.context["runs"] if run.code == "BOT 110")
    desk.post("/course/BOT-210/manage/detach/", {"listing": old.id})
    assert (sections_of("BOT 110"), sections_of("BOT 210")) == (1, 1)


def test_dismissed_suspects_stay_as_they_are(desk, renumbered, load_courses):
    old = "ART 100,Clay,Throwing trimming glazing and firing stoneware pots on the wheel.,"
    new = "ART 100,Vessels,Blowing cutting annealing and firing coloured glass at the furnace.,"
    load_courses("courses", HEADER, old, term="Fall 2020")
    load_courses("courses", HEADER, new, term="Fall 2023")
    found = desk.get("/api/v1/suspect-courses/").json()["results"]
    assert [each["kind"] for each in found] == ["renumbered", "reused"]
    desk.post("/course/BOT-210/manage/dismiss/")
    desk.delete("/api/v1/suspect-courses/ART-100/")
    assert desk.get("/api/v1/suspect-courses/").json()["results"] == []
    assert Course.objects.count() == 3


def test_split_does_what_its_dry_run_said(desk, renumbered, load_courses):
    load_courses("sections", "code,section", "BOT 110,A", "BOT 110,B", term="Fall 2024")
    url, asked = "/api/v1/courses/BOT-110/split/", {"term": "Fall 2024"}
    preview = desk.post(url, asked | {"dry_run": True}, "application/json").json()
    assert [each["counts"]["sections"] for each in preview["after"]] == [1, 2]
    assert sections_of("BOT 110") == 3
    assert desk.post(url, asked, "application/json").status_code == 200
    assert sections_of("BOT 110") == 2
    assert desk.post(url, asked, "application/json").status_code == 400


def test_unclear_rule_is_listed_until_it_is_corrected_and_again_after_a_reset(desk, load_courses):
    row = "BOT 300,Ferns,Ferns.,BOT 110 unless waived (see BOT 120 or"
    load_courses("courses", HEADER, row, "BOT 110,Mosses,Mosses.,", term="Fall 2020")

    def listed():
        return [each["code"] for each in desk.get("/api/v1/unread-rules/").json()["results"]]

    url, form = "/course/BOT-300/manage/rule/", {"text": "BOT 110 or BOT 120"}
    assert "One of" in desk.post(url, form, headers={"HX-Request": "true"}).text
    assert listed() == ["BOT 300"]
    desk.post(url, form | {"save": 1})
    assert Course.objects.find("BOT 300").prerequisites == {"any": ["BOT 110", "BOT 120"]}
    assert listed() == []
    desk.post(url + "reset/")
    assert listed() == ["BOT 300"]
    assert "unless waived" in desk.get("/staff/courses/?show=rules").text


def test_refused_rule_stays_in_its_box(desk, renumbered):
    page = desk.post("/course/BOT-110/manage/rule/", {"text": "BOT 1 and " * 300, "save": 1})
    assert "up to 2000 characters" in page.text
    assert "BOT 1 and " * 300 in page.text


@pytest.mark.parametrize(
    "query",
    [
        "merge/?into=NO+1",
        "merge/?into=bot110",
        "detach/?listing=" + "9" * 30,
        "split/?term=%00",
        "split/?term=Fall+" + "9" * 5000,
    ],
    ids=lambda query: query[:20],
)
def test_mistake_is_explained(desk, renumbered, query):
    page = desk.get(f"/course/BOT-110/manage/{query}")
    assert (page.status_code, "BOT 110 is unchanged" in page.text) == (400, True)


def test_members_can_correct_and_preview_nothing(member, signed_in, renumbered):
    client, own = signed_in(member), "/api/v1/courses/BOT-110/"
    pages = ["/staff/courses/", "/course/BOT-110/manage/", "/api/v1/suspect-courses/"]
    answers = [client.get(url) for url in pages]
    answers += [
        client.post("/course/BOT-110/manage/merge/", {"into": "BOT 210"}),
        client.post(own + "merge/", {"into": "BOT 210", "dry_run": True}),
        client.put(own + "rule/", {"text": "", "dry_run": True}, "application/json"),
    ]
    assert {answer.status_code for answer in answers} == {403}


def test_lists_take_a_fixed_number_of_queries(desk, load_courses, django_assert_max_num_queries):
    rows = [f"BOT {n},Ferns,Ferns.,BOT 110 unless waived (see BOT 120 or" for n in range(300, 325)]
    load_courses("courses", HEADER, *rows, term="Fall 2020")
    for url in ("/staff/courses/?show=rules", "/course/BOT-300/manage/"):
        with django_assert_max_num_queries(10):
            desk.get(url)
