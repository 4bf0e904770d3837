from playwright.sync_api import expect

from communities.actions import joining
from communities.discussions.actions import writing


def test_a_member_rates_topics_and_takes_a_rating_back(
    phone, town, owner, member, accessible, sign_in
):
    joining.join(member, town["wine"])
    for title in ("Corks or caps", "Summer party"):
        writing.start_topic(owner, town["wine"], title, f"About {title}")
    sign_in(phone, member)
    corks, party = (phone.locator(".picks li", has_text=word) for word in ("Corks", "party"))

    phone.goto("/")
    phone.get_by_role("link", name="ranked for you").click()
    phone.wait_for_url("**/discussions/")
    corks.get_by_role("button", name="Useful").click()
    expect(corks.get_by_role("button", name="Useful", pressed=True)).to_be_focused()
    party.get_by_role("button", name="Not for me").click()
    expect(party.get_by_role("button", name="Undo")).to_be_focused()
    accessible(phone)

    phone.goto("/c/wine/discussions/")
    phone.get_by_role("link", name="For you", exact=True).click()
    expect(corks).to_be_visible()
    expect(party).to_have_count(0)
    accessible(phone)
    phone.get_by_role("link", name="1 topic that you left out").click()
    party.get_by_role("button", name="Undo").click()
    expect(party.get_by_role("button", name="Not for me")).to_be_visible()
    phone.get_by_role("link", name="Back to the ranked topics").click()
    expect(phone.locator(".picks li")).to_have_count(2)
