import re

from playwright.sync_api import expect

from communities.models import Community, Post, Topic


def test_results_follow_the_typing_on_a_phone(phone, town, accessible):
    topic = Topic.objects.create(community=town["chess"], title="Openings", last_number=1)
    Post.objects.create(topic=topic, number=1, text="Best played over cheese")
    phone.goto("/")
    phone.get_by_role("button", name="Menu").click()
    phone.get_by_role("combobox").fill("wine")
    phone.keyboard.press("Enter")
    expect(phone.get_by_role("link", name="Wine Cellars", exact=True)).to_be_visible()

    phone.get_by_role("searchbox").clear()
    phone.get_by_role("searchbox").press_sequentially("chee")
    expect(phone.locator(".found h3")).to_have_text(["Cheese Lovers", "Openings"])
    expect(phone).to_have_url(re.compile(r"/search/\?q=chee$"))
    expect(phone.get_by_role("searchbox")).to_be_focused()
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    accessible(phone)

    phone.get_by_role("link", name="Cheese Lovers", exact=True).click()
    phone.go_back()
    expect(phone.locator(".found h3")).to_have_text(["Cheese Lovers", "Openings"])


def test_suggestions_are_chosen_with_the_keyboard(page, town, accessible):
    page.goto("/")
    box = page.get_by_role("combobox", name="Search")
    box.press_sequentially("wnie")
    expect(page.get_by_role("option")).to_have_count(4)
    box.press("Escape")
    expect(box).to_have_attribute("aria-expanded", "false")
    expect(box).to_have_value("wnie")

    box.press("ArrowDown")
    expect(box).to_have_attribute("aria-expanded", "true")
    box.press("ArrowDown")
    box.press("ArrowDown")
    chosen = page.get_by_role("option", selected=True)
    expect(chosen).to_have_text("Wine Tasting")
    expect(box).to_have_attribute("aria-activedescendant", chosen.get_attribute("id"))
    accessible(page)
    box.press("Enter")
    expect(page).to_have_url("/c/wine/")


def test_a_founder_joins_a_look_alike_and_may_still_create_their_own(
    page, town, member, accessible, sign_in
):
    sign_in(page, member)
    page.goto("/communities/new/")
    page.get_by_label("Name", exact=True).fill("Chess club")
    page.get_by_role("button", name="Join Chess Club").click()
    expect(page.get_by_role("button", name="Joined")).to_be_visible()
    expect(page).to_have_url("/communities/new/")
    accessible(page)

    page.get_by_label("Description").fill("With opera in the background")
    expect(page.get_by_role("link", name="Opera Nights")).to_be_visible()
    page.get_by_role("button", name="Create community").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Chess club")
    assert Community.objects.filter(memberships__person=member.person).count() == 2
