import re

import pytest
from playwright.sync_api import expect


def card(page, title):
    return page.locator(".tile-card").filter(has=page.get_by_role("heading", name=title))


@pytest.mark.parametrize("device", ["page", "phone"])
def test_newcomer_signs_up_opens_a_community_and_joins_a_related_one(
    request, device, transactional_db, town, accessible
):
    page = request.getfixturevalue(device)
    page.goto("/accounts/signup/")
    page.get_by_label("Username").fill("newcomer")
    page.get_by_label(re.compile("e-?mail", re.I)).fill("newcomer@example.org")
    page.locator("[name=password1]").fill("a long way from guessable")
    page.get_by_role("main").get_by_role("button", name=re.compile("sign up", re.I)).click()

    page.get_by_role("link", name="Wine Tasting").click()
    cheese = card(page, "Cheese Lovers")
    expect(cheese).to_contain_text("6 members are in both")
    page.evaluate("window.samePage = true")
    cheese.get_by_role("button", name="Join").click()

    expect(cheese).to_contain_text("Joined")
    expect(cheese).to_contain_text("7 members")
    assert page.evaluate("window.samePage")
    accessible(page)
    page.goto("/")
    expect(page.locator("section", has_text="Your communities")).to_contain_text("Cheese Lovers")


def test_controls_change_the_grid_and_back_restores_it(page, town, accessible):
    page.goto("/c/wine/")
    first = page.locator(".tile-card h3").first

    page.get_by_label("Niche").fill("1")
    expect(first).to_have_text("Linux Users")
    page.get_by_label("Category").select_option("Music")
    expect(page.locator(".tile-card h3")).to_have_text(["Opera Nights"])
    page.go_back()
    expect(first).to_have_text("Linux Users")

    page.get_by_role("link", name="Compare measures").click()
    expect(page.locator(".comparison section")).to_have_count(6)
    accessible(page)


def test_more_adds_to_the_grid(page, town):
    page.goto("/c/wine/?limit=4")

    page.get_by_role("link", name="More").click()

    expect(page.locator(".tile-card")).to_have_count(6)
    expect(page.get_by_role("link", name="More")).to_have_count(0)
