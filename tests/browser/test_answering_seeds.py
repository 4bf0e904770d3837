from playwright.sync_api import expect


def test_staff_choose_a_seed_that_a_volunteer_answers_and_read_the_report(
    page, phone, town, load, rebuild, staff, member, accessible, sign_in
):
    load("links", "source,target", "wine,bread", "wine,opera")
    rebuild("related", "links")
    for each, user in (page, staff), (phone, member):
        sign_in(each, user)

    page.goto("/staff/answer-keys/")
    page.get_by_label("Add a seed").fill("wine tas")
    page.get_by_role("button", name="Add Wine Tasting").click()
    expect(page.get_by_role("cell", name="No answers yet")).to_be_visible()

    phone.goto("/answer-keys/")
    phone.get_by_role("link", name="Wine Tasting").tap()
    phone.get_by_label("Search for your own answer").fill("opera")
    phone.get_by_role("button", name="Add Opera Nights").tap()
    expect(phone.get_by_role("button", name="Remove Opera Nights")).to_be_visible()
    accessible(phone)

    page.reload()
    expect(page.get_by_role("heading", name="Precision and recall for 1 seed")).to_be_visible()
    accessible(page)
