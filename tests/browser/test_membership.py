from playwright.sync_api import expect

from communities.actions import details


def test_member_asks_is_approved_rates_and_hides(page, phone, make_user, accessible, sign_in):
    boss, ann = make_user("boss"), make_user("ann")
    url = details.create(boss, "Supper Club", visibility="moderated").get_absolute_url()
    sign_in(page, boss)
    sign_in(phone, ann)

    phone.goto(url)
    phone.get_by_role("button", name="Ask to join").click()
    expect(phone.get_by_role("button", name="Requested")).to_be_visible()

    page.goto(url)
    page.get_by_role("link", name="Manage", exact=True).click()
    page.get_by_role("link", name="Requests to join").click()
    expect(page.get_by_role("button", name="Approve ann")).to_be_visible()
    accessible(page)
    page.get_by_role("button", name="Approve ann").click()
    expect(page.get_by_text("Nobody is waiting")).to_be_visible()

    phone.reload()
    phone.evaluate("window.samePage = true")
    phone.get_by_role("button", name="4 stars").click()
    expect(phone.get_by_role("button", name="4 stars")).to_have_attribute("aria-pressed", "true")
    assert phone.evaluate("window.samePage")

    phone.get_by_role("link", name="Members", exact=True).click()
    expect(phone.locator(".roster").last).to_contain_text("ann")
    phone.get_by_role("button", name="Hide my membership").click()
    expect(phone.get_by_text("Your membership is hidden")).to_be_visible()
    expect(phone.locator(".roster").last).not_to_contain_text("ann")
    accessible(phone)
