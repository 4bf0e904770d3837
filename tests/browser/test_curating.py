import pytest
from playwright.sync_api import expect


@pytest.fixture
def as_owner(transactional_db, owner, sign_in):
    return lambda page: sign_in(page, owner)


def press(page, name, then):
    page.get_by_role("button", name=name).click()
    expect(page.locator(".undo-bar")).to_contain_text(then)
    expect(page.locator(".htmx-settling, .htmx-request")).to_have_count(0)


@pytest.mark.parametrize("device", ["page", "phone"])
def test_owner_removes_adds_and_reorders_by_buttons_and_a_rebuild_keeps_it(
    request, device, as_owner, rebuild, accessible
):
    page = as_owner(request.getfixturevalue(device))
    page.goto("/c/wine/")
    page.evaluate("window.samePage = true")
    page.get_by_role("link", name="Edit grid").click()
    expect(page).to_have_url("/c/wine/curate/")
    steps = page.evaluate("history.length")

    press(page, "Remove Linux Users", then="Removed Linux Users")
    page.get_by_label("Add any community").get_by_role("searchbox").fill("che")
    press(page, "Add Chess Club", then="Pinned Chess Club")
    press(page, "Move Opera Nights earlier", then="Moved Opera Nights")
    press(page, "Remove Bread Baking", then="Removed Bread Baking")
    press(page, "Undo", then="Moved Opera Nights")
    assert page.evaluate("window.samePage")
    expect(page).to_have_url("/c/wine/curate/")
    assert page.evaluate("history.length") == steps
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    accessible(page)

    rebuild()
    page.get_by_role("link", name="Preview as a visitor").click()
    expect(page.locator(".tile-card h3")).to_have_text(
        ["Chess Club", "Opera Nights", "Cheese Lovers", "Wine Cellars", "Bread Baking"]
    )


def test_owner_drags_a_card_and_sets_the_measure(page, as_owner, grid):
    as_owner(page).goto("/c/wine/curate/")

    page.locator("[data-slug=linux]").drag_to(page.locator("[data-slug=cheese]"))
    expect(page.locator(".undo-bar")).to_contain_text("Moved Linux Users")
    expect(page.locator(".htmx-settling")).to_have_count(0)
    page.get_by_label("Measure", exact=True).select_option("l1")

    expect(page.locator(".undo-bar")).to_contain_text("Changed the measure")
    assert grid("wine", source="pinned") == ["linux"]


def test_owner_refuses_a_grid(phone, as_owner, grid, accessible):
    as_owner(phone).goto("/c/wine/manage/")

    phone.get_by_role("button", name="Refuse Linux Users").click()

    expect(phone.get_by_role("button", name="Allow again")).to_be_visible()
    assert "wine" not in grid("linux")
    accessible(phone)
