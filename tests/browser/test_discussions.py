from playwright.sync_api import expect

from communities.actions import joining


def test_two_members_talk_and_the_owner_removes_a_reported_reply(
    page, phone, town, owner, member, accessible, sign_in
):
    joining.join(member, town["wine"])
    for tab, user in ((page, owner), (phone, member)):
        sign_in(tab, user)

    page.goto("/c/wine/")
    page.get_by_role("link", name="Discussions").click()
    page.get_by_role("link", name="Start the first topic").click()
    page.get_by_label("Title").fill("Corks or caps")
    page.get_by_label("Text").fill("# Well\nWhich keeps **better**?")
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("#preview strong")).to_have_text("better")
    accessible(page)
    page.get_by_role("button", name="Post topic").click()
    expect(page.get_by_role("heading", name="Corks or caps")).to_be_visible()

    phone.goto("/")
    phone.get_by_role("link", name="Corks or caps").click()
    phone.get_by_label("Your reply").fill("Buy pills")
    phone.get_by_role("button", name="Post reply").click()
    expect(phone.locator("#post-2")).to_contain_text("Buy pills")
    accessible(phone)

    page.goto("/")
    page.get_by_role("link", name="Notifications: 1 unread").click()
    accessible(page)
    page.get_by_role("button", name="mia replied").click()
    expect(page.locator(":target")).to_contain_text("Buy pills")

    page.locator("#post-2").get_by_role("link", name="Report").click()
    page.get_by_label("Spam or advertising").check()
    accessible(page)
    page.get_by_role("button", name="Send report").click()
    expect(page.get_by_text("The moderators will look at it")).to_be_visible()
    page.goto("/c/wine/manage/reports/")
    accessible(page)
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_text("No reports are waiting")).to_be_visible()
    phone.reload()
    expect(phone.get_by_text("has been removed")).to_be_visible()
