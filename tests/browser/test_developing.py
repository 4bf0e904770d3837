from playwright.sync_api import expect

from recommender.builds import jobs
from recommender.models import Job

ORDERS = b"Buyer,item\nann,kettle\nann,teapot\nbob,kettle\n"


def test_a_developer_goes_from_sign_up_to_a_first_recommendation(
    phone, page, client, live_server, signed_in, staff, accessible
):
    phone.goto("/")
    phone.get_by_label("Footer").get_by_role("link", name="Developers").click()
    phone.get_by_role("main").get_by_role("link", name="Sign up").click()
    phone.get_by_label("Username").fill("ada")
    phone.get_by_label("E-mail address").fill("ada@example.org")
    phone.get_by_label("Password").fill("plum-ladder-91")
    phone.get_by_role("button", name="Sign up").click()
    phone.get_by_label("What will you build?").fill("A tea shop.")
    phone.get_by_role("button", name="Ask for access").click()
    expect(phone.get_by_text("Staff have your request")).to_be_visible()

    session = signed_in(staff).cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    page.goto("/notifications/")
    page.get_by_text("ada asks to use the developer API.").first.click()
    page.get_by_role("button", name="Approve").click()
    expect(page.get_by_text("ada is approved")).to_be_visible()

    phone.reload()
    phone.get_by_label("Name", exact=True).fill("tea-shop")
    phone.get_by_role("button", name="Create the catalogue").click()
    phone.get_by_role("link", name="Create a read-write key").click()
    phone.get_by_label("What is the key for?").fill("The shop’s server")
    phone.get_by_role("button", name="Create a key").click()
    key = phone.get_by_label("Key", exact=True).input_value()

    phone.get_by_role("link", name="Next: send feedback").click()
    phone.get_by_role("link", name="upload a file").click()
    phone.get_by_role("radio", name="Interactions").check()
    phone.get_by_label("File, up to").set_input_files(
        {"name": "orders.csv", "mimeType": "text/csv", "buffer": ORDERS}
    )
    phone.get_by_role("button", name="Upload and preview").click()
    phone.get_by_label("user required").select_option("Buyer")
    expect(phone.get_by_role("cell", name="bob")).to_be_visible()
    phone.get_by_role("button", name="Import", exact=True).click()
    expect(phone.get_by_text("Waiting for the worker")).to_be_visible()
    jobs.run(Job.objects.imports().get().pk)

    phone.get_by_role("link", name="Ask for a recommendation").click()
    phone.get_by_role("link", name="For bob").click()
    expect(phone.locator("#answer").get_by_role("link")).to_have_text(["teapot"])
    expect(phone.locator("#answer")).to_be_in_viewport()
    accessible(phone)
    assert phone.evaluate("document.documentElement.scrollWidth") == 360

    answer = client.get(
        "/api/v1/catalogues/tea-shop/recommendations/?user=bob",
        headers={"Authorization": f"Api-Key {key}"},
    )
    assert [card["item"] for card in answer.json()["results"]] == ["teapot"]
