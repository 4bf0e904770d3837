from playwright.sync_api import expect

from communities.actions import joining
from recommender.serving import buffer


def test_join_from_an_interleaved_grid_counts_in_its_cell_and_arm(
    new_page, transactional_db, town, staff, member, accessible, sign_in
):
    def page_of(user):
        return sign_in(new_page(), user)

    def cells(table, row):
        heading = desk.get_by_role("rowheader", name=row, exact=True)
        return desk.locator(f"#{table} tr").filter(has=heading).locator("td")

    joining.join(member, town["wine"])
    desk, visitor = page_of(staff), page_of(member)
    desk.goto("/staff/experiments/new/")
    desk.get_by_label("Balanced").check()
    desk.get_by_label("Most shared").check()
    desk.get_by_role("button", name="Start").click()
    expect(desk.get_by_text("Nobody has taken part yet")).to_be_visible()

    # Whichever drafts first, logodds gets Linux, its own best, since l2 prefers cheese.
    visitor.goto("/c/wine/")
    visitor.get_by_role("link", name="Linux Users").click()
    expect(visitor.get_by_role("heading", level=1)).to_have_text("Linux Users")
    buffer.flush()
    desk.reload()
    expect(cells("outcomes", "Members")).to_have_text(["0", "0", "1"])

    header = visitor.locator(".community-head")
    header.get_by_role("button", name="Join Linux Users").click()
    expect(header).to_contain_text("Joined")
    buffer.flush()
    desk.reload()

    expect(cells("outcomes", "Members")).to_have_text(["0", "1", "0"])
    expect(cells("outcomes", "Non-members")).to_have_text(["0", "0", "0"])
    expect(cells("arms", "logodds")).to_have_text(["1", "1", "1", ""])
    expect(cells("arms", "l2")).to_have_text(["0", "0", "", "0"])
    accessible(desk)
