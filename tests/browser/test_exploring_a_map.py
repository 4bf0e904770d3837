import re
from itertools import combinations

from playwright.sync_api import expect

from recommender.models import Item, Profile

LONG = "The Greater Riverside Association of Weekend Programmers, Tinkerers and Their Friends"


def assert_labels_apart(page):
    script = "labels => labels.map(label => label.getBoundingClientRect().toJSON())"
    boxes = page.locator(".node > button").evaluate_all(script)
    assert len(boxes) > 12
    assert all(0 <= box["left"] < box["right"] <= page.viewport_size["width"] for box in boxes)
    for a, b in combinations(boxes, 2):
        across = a["left"] < b["right"] and b["left"] < a["right"]
        assert not (across and a["top"] < b["bottom"] and b["top"] < a["bottom"])


def test_a_member_steers_filters_previews_saves_and_reloads(
    page, phone, new_page, city, member, accessible, sign_in
):
    Item.objects.filter(key__in=["code5", "code6", "hike5"]).update(title=LONG)
    Item.objects.filter(key__in=["code7", "hike7"]).update(title="W" * 200)
    sign_in(page, member)
    page.emulate_media(reduced_motion="no-preference")

    def node(title, on=page):
        return on.get_by_role("button", name=title, exact=True)

    page.goto("/c/code0/")
    page.get_by_role("link", name="Explore from here").click()
    page.get_by_label("Add another").press_sequentially("hike")
    page.get_by_role("link", name="Hike Club 1").click()
    expect(node("Hike Club 2")).to_be_visible()
    assert page.evaluate("document.getAnimations().length")
    page.wait_for_function("() => !document.getAnimations().length")
    page.emulate_media(reduced_motion="reduce")
    assert_labels_apart(page)
    both = page.url

    requests = []
    page.on("request", lambda request: requests.append(request.url))
    node("Hike Club 2").hover()
    why = page.locator(".why:visible")
    expect(why).to_have_text(re.compile(r"Like Hike Club 1\. \d+ members are in both"))
    assert not requests
    accessible(page)
    page.get_by_role("link", name="Less like this").click()
    expect(node("Hike Club 2")).to_have_count(0)

    page.mouse.move(0, 0)
    node("Code Club 3").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".liked")).to_have_count(3)
    expect(page.locator("#results")).to_be_focused()
    page.get_by_label("Category").select_option("Tech")
    expect(node("Hike Club 3")).to_have_count(0)
    page.get_by_role("link", name="List").click()
    expect(page.locator(".listed > li")).to_have_count(6)
    page.go_back()
    expect(page.locator(".node")).to_have_count(9)

    page.get_by_label("Profile name").fill("Weekends")
    page.get_by_role("button", name="Save profile").click()
    page.get_by_role("link", name="Your profiles").click()
    accessible(page)
    page.get_by_role("link", name="Weekends").click()
    expect(page.locator(".node")).to_have_count(9)
    expect(page.get_by_label("Category")).to_have_value("Tech")
    page.get_by_role("link", name="Remove “less like”: Hike Club 2").click()
    expect(page).not_to_have_url(re.compile("unlike"))
    page.get_by_role("button", name="Save changes").click()
    expect(page.get_by_text("Saved “Weekends”")).to_be_visible()
    assert Profile.objects.get().state["unlike"] == []

    phone.goto(both)
    assert_labels_apart(phone)
    node("Hike Club 3", phone).tap()
    phone.get_by_role("link", name="Expand").tap()
    expect(phone).to_have_url(re.compile(r"\?like=hike3$"))

    plain = new_page(java_script_enabled=False)
    plain.goto(both)
    node("Hike Club 3", plain).click()
    plain.get_by_role("link", name="More like this").click()
    expect(plain.locator(".liked")).to_have_count(3)
