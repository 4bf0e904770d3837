from playwright.sync_api import expect

from communities.models import Community
from recommender.builds import jobs
from recommender.models import Job

FILE = b"Society,Called\nwine,Wine Tasting\nchess,Chess Club\n"


def test_staff_upload_a_file_map_its_columns_and_watch_it_import(phone, staff, accessible, sign_in):
    sign_in(phone, staff)

    phone.goto("/staff/imports/")
    accessible(phone)
    phone.get_by_role("radio", name="Communities").check()
    phone.get_by_label("File, up to").set_input_files(
        {"name": "societies.csv", "mimeType": "text/csv", "buffer": FILE}
    )
    phone.get_by_role("button", name="Upload and preview").click()

    expect(phone.get_by_text("there is no column for item")).to_be_visible()
    phone.get_by_label("item required").select_option("Society")
    expect(phone.get_by_text("Ignored columns: Called")).to_be_visible()
    phone.get_by_label("title").select_option("Called")
    expect(phone.get_by_role("cell", name="Chess Club")).to_be_visible()
    accessible(phone)
    assert phone.evaluate("document.documentElement.scrollWidth") == 360

    phone.get_by_role("button", name="Import", exact=True).click()
    expect(phone.get_by_text("Waiting for the worker")).to_be_visible()
    jobs.run(Job.objects.imports().get().pk)
    expect(phone.get_by_role("row", name="Communities 2 0 0")).to_be_visible()
    assert Community.objects.get(key="chess").title == "Chess Club"
