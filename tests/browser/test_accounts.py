from playwright.sync_api import expect

from commons.accounts.actions import first_administrator_link


def sign_up(page, username, button):
    page.get_by_label("Username").fill(username)
    page.get_by_label("E-mail address").fill(f"{username}@example.org")
    page.get_by_label("Password").fill("plum-ladder-91")
    page.get_by_role("button", name=button).click()


def test_the_first_administrator_closes_the_site_and_invites_a_member(page, phone, accessible):
    page.goto(first_administrator_link())
    sign_up(page, "ada", "Create the administrator")
    expect(page.get_by_label("E-mail domains", exact=True)).to_be_hidden()
    page.get_by_label("Name", exact=True).fill("Quad")
    page.get_by_label("Only people who are invited").check()
    page.get_by_label("Reading needs a sign-in").check()
    page.get_by_role("button", name="Save the settings").click()
    expect(page.get_by_text("The settings are saved.")).to_be_visible()
    accessible(page)

    page.get_by_label("Staff areas").get_by_role("link", name="People").click()
    page.get_by_role("link", name="Invitations").click()
    page.get_by_role("button", name="Create an invitation").click()
    page.wait_for_load_state()
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()

    phone.goto("/")
    expect(phone.get_by_text("Only members can read Quad.")).to_be_visible()
    accessible(phone)
    phone.goto(page.get_by_label("Link", exact=True).input_value())
    sign_up(phone, "bob", "Sign up")
    expect(phone.get_by_text("You are signed in as bob.")).to_be_visible()
