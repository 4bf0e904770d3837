from playwright.sync_api import expect

from recommender.builds import jobs
from recommender.models import Job


def test_staff_see_what_auto_chose_and_compare_methods(phone, city, staff, accessible, sign_in):
    sign_in(phone, staff)

    phone.goto("/staff/builds/")
    expect(phone.get_by_role("img", name="nDCG:")).to_be_visible()
    accessible(phone)

    phone.get_by_role("link", name="Evaluation").click()
    for method in ("als", "auto"):
        phone.get_by_role("checkbox", name=method).uncheck()
    phone.get_by_role("button", name="Evaluate").click()
    expect(phone.get_by_text("Waiting for the worker")).to_be_visible()
    accessible(phone)
    jobs.run(Job.objects.evaluations().get().pk)

    expect(phone.get_by_role("img", name="Precision: popular")).to_be_visible()
    phone.get_by_text("As a table").first.click()
    expect(phone.get_by_role("rowheader", name="item-knn")).to_be_visible()
    accessible(phone)
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
