import pytest
import vobject
from playwright.sync_api import expect

from recommender.importing.actions import import_file

SECTIONS = b"""code,title,term,section_id,section,type,days,start_time,end_time
BOT 100,Ferns,Fall 2024,1,L,Lecture,MW,9:00,9:50
GEO 100,Glaciers,Fall 2024,2,L,Lecture,TR,11:00,12:15
GEO 100,Glaciers,Fall 2024,3,B1,Lab,M,9:00,10:50
GEO 100,Glaciers,Fall 2024,4,B2,Lab,W,13:00,14:50"""


@pytest.mark.parametrize("screen", ["page", "phone"])
def test_a_student_searches_shops_resolves_a_clash_and_exports(
    request, screen, transactional_db, member, accessible, sign_in
):
    page = request.getfixturevalue(screen)
    import_file("courses", "sections", SECTIONS)
    sign_in(page, member)

    page.goto("/courses/")
    for words, code in (("ferns", "BOT 100"), ("geo100", "GEO 100")):
        page.get_by_label("Find a course").fill(words)
        page.wait_for_url(f"**q={words}")
        page.get_by_role("button", name=f"Shop : {code}").click()
        added = page.get_by_role("link", name=f"On my list : {code}")
        expect(added).to_be_focused()
    added.click()

    page.get_by_label("Lab", exact=True).select_option(index=1)
    expect(page.get_by_text("BOT 100 L clashes with GEO 100 B1.")).to_be_visible()
    accessible(page)
    page.get_by_role("link", name="Find alternatives").click()
    page.get_by_role("button", name="Use this week").click()
    expect(page.get_by_text("1:00 PM – 2:50 PM", exact=True).first).to_be_attached()
    expect(page.locator(".clashes li")).to_have_count(0)

    page.get_by_role("link", name="Export and share").click()
    page.get_by_label("time zone").select_option("America/New_York")
    page.get_by_label("First day").fill("2024-08-28")
    page.get_by_label("Last day").fill("2024-12-11")
    page.get_by_role("button", name="Save the dates").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the calendar").click()
    events = vobject.readOne(download.value.path().read_text()).vevent_list
    assert {each.summary.value: f"{each.dtstart.value:%a %d %H}" for each in events} == {
        "BOT 100 Lecture": "Wed 28 09",
        "GEO 100 Lecture": "Thu 29 11",
        "GEO 100 Lab": "Wed 28 13",
    }
