import json

from playwright.sync_api import expect

from communities.actions.joining import join

PASSWORD = "plum-ladder-91"


def sign_in(page, username):
    page.goto("/accounts/login/")
    page.get_by_label("Username or e-mail address").fill(username)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_text(f"You are signed in as {username}.")).to_be_visible()


def test_two_members_become_friends_and_one_takes_their_data_and_goes(
    page, phone, town, make_user, rebuild, accessible
):
    for name in ("ada", "bob"):
        user = make_user(name, password=PASSWORD)
        for key in ("wine", "opera"):
            join(user, town[key])
    rebuild()

    sign_in(page, "ada")
    page.get_by_role("link", name="People", exact=True).click()
    page.get_by_role("button", name="Add friend bob").click()
    expect(page.get_by_role("button", name="Cancel bob")).to_be_focused()
    accessible(page)

    sign_in(phone, "bob")
    phone.goto("/people/")
    phone.get_by_role("link", name="1 friend request is waiting").click()
    phone.get_by_role("button", name="Accept request ada").click()
    expect(phone.get_by_role("button", name="Unfriend ada")).to_be_visible()
    accessible(phone)

    page.goto("/c/wine/")
    expect(page.get_by_text("Friends who are members: bob")).to_be_visible()

    phone.goto("/accounts/data/")
    with phone.expect_download() as download:
        phone.get_by_role("link", name="Download").click()
    assert json.loads(download.value.path().read_text())["people"]["friends"][0]["name"] == "ada"
    phone.get_by_role("link", name="Delete my account").click()
    phone.get_by_label("Password", exact=True).fill(PASSWORD)
    phone.get_by_label("I understand").check()
    accessible(phone)
    phone.get_by_role("button", name="Delete my account").click()
    expect(phone.get_by_text("Your account and your data are deleted.")).to_be_visible()

    page.goto("/people/friends/")
    expect(page.get_by_text("No friends here yet")).to_be_visible()
