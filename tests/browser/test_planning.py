import pytest
from playwright.sync_api import expect

from courses.planning.plans.actions import placing
from tests.courses.conftest import load_courses  # noqa: F401
from tests.courses.planning.plans.conftest import catalogue, make_program, plan  # noqa: F401


@pytest.mark.parametrize("device", ["page", "phone"])
def test_a_student_moves_a_course_before_its_prerequisite_and_completes_the_plan(
    device, request, accessible, console_errors, member, plan, sign_in
):
    screen = request.getfixturevalue(device)
    sign_in(screen, member)
    first, second, third = (term.name for term in plan.terms[:3])
    placing.add(member, plan.pk, "ART 101", second)

    screen.goto("/courses/plans/")
    screen.get_by_role("link", name=f"Add a course : {third}").click()
    screen.get_by_role("combobox", name="Course").fill("art 999")
    screen.keyboard.press("Enter")
    expect(screen.get_by_role("region", name=third)).to_contain_text("There is no course")
    assert "400" in console_errors.pop()
    screen.get_by_role("combobox", name="Course").fill("art201")
    screen.get_by_role("button", name="Add", exact=True).click()
    painting = screen.locator(".plan-course", has_text="Painting")
    expect(painting).to_be_visible()
    expect(screen.locator(".plan-summary")).to_contain_text("No problems")

    if device == "page":
        painting.locator(".plan-notes").drag_to(screen.get_by_role("region", name=first))
    else:
        screen.get_by_role("link", name="Move or change ART 201").click()
        screen.get_by_label("Term", exact=True).select_option(first)
        accessible(screen)
        screen.get_by_role("button", name="Save").click()
    expect(screen.get_by_role("region", name=first)).to_contain_text("Needs ART 101 first.")
    expect(screen.get_by_role("link", name="Move or change ART 201")).to_be_focused()

    screen.get_by_role("button", name="Complete my plan").click()
    expect(screen.locator(".plan-course", has_text="Murals")).to_contain_text("Suggested")
    expect(screen.locator(".plan-summary")).to_contain_text("No problems")
    expect(screen.locator("#by-hand")).to_contain_text("Consent of instructor")
    accessible(screen)
    assert screen.evaluate("document.documentElement.scrollWidth <= innerWidth")
    screen.locator("#by-hand").get_by_role("button", name="Met").click()
    expect(screen.locator("#by-hand")).to_have_count(0)
    screen.get_by_role("button", name="Undo").click()
    expect(screen.locator("#by-hand")).to_be_visible()
