from playwright.sync_api import expect


def test_a_designer_writes_a_workflow_fixes_its_fault_and_publishes_it(
    phone, city, staff, accessible, sign_in
):
    sign_in(phone, staff)
    phone.on("dialog", lambda dialog: dialog.accept())
    text = "name: big\ntitle: Big ones\nsteps:\n  list: {rename: items, columns: {%s: score}}\n"

    phone.goto("/staff/workflows/")
    phone.get_by_role("region", name="Communities").get_by_role("link", name="New workflow").click()
    editor = phone.get_by_label("Workflow, in YAML or JSON")
    editor.fill(text % "members")
    expect(phone.get_by_text("Step “list”: There is no column “members”.")).to_be_visible()
    expect(editor).to_have_value(text % "members")

    editor.fill(text % "size")
    expect(phone.get_by_text("No faults")).to_be_visible()
    phone.get_by_role("button", name="Run").click()
    expect(phone.get_by_role("group", name="The list")).to_contain_text("Big ones")
    accessible(phone)
    assert phone.evaluate("document.documentElement.scrollWidth") == 360

    phone.get_by_role("button", name="Publish").click()
    expect(phone.get_by_text("Version 1 is published.")).to_be_visible()
    phone.get_by_role("link", name="History").click()
    expect(phone.get_by_role("button", name="Withdraw")).to_be_visible()
    accessible(phone)
