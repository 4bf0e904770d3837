import re

from playwright.sync_api import expect

from tests.courses.advice.conftest import ann, degree, enrol, juniors  # noqa: F401
from tests.courses.conftest import load_courses, make_term, take  # noqa: F401


def test_a_student_tunes_their_advice_and_acts_on_it(
    page, accessible, ann, juniors, degree, sign_in
):
    sign_in(page, ann.user)
    first = page.locator(".advised > li").first

    page.goto("/courses/advice/")
    expect(first).to_contain_text("Tango")
    page.get_by_role("slider", name="Weight of taste").fill("0")
    expect(first).to_contain_text("Counts toward Core")
    expect(page).to_have_url(re.compile(r"workflow=blend&param.taste=0$"))

    page.get_by_label("Strategy").select_option("similar-grades")
    expect(page.get_by_role("slider")).to_have_count(0)
    page.get_by_label("From whom").select_option("friends")
    page.get_by_role("link", name="My major and year").click()
    expect(first).to_contain_text("5 CS juniors with grades like yours")
    accessible(page)

    first.get_by_role("button", name="Not interested").click()
    expect(first.get_by_role("button", name="Undo")).to_be_focused()
    first.get_by_role("button", name="Undo").click()
    first.get_by_role("button", name="Shop").click()
    expect(first).to_contain_text("On my list")

    page.get_by_label("Why is a course not here?").fill("cs300")
    page.get_by_role("button", name="Ask").click()
    expect(page.locator("#why-answer")).to_contain_text("Needs CS 200 first.")

    page.get_by_label("Subject").select_option("DANC")
    page.get_by_role("button", name="Remember for DANC").click()
    page.goto("/courses/advice/")
    page.get_by_label("Subject").select_option("DANC")
    expect(page.get_by_label("From whom")).to_have_value("same_major_and_year")
