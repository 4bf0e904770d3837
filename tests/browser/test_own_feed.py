from playwright.sync_api import expect

from recommender.models import Feedback
from recommender.serving import buffer


def test_a_newcomer_picks_interests_joins_and_shapes_their_feed(
    page, city, member, accessible, sign_in
):
    sign_in(page, member)
    first = page.locator("#feed .tile-card").first

    page.goto("/", wait_until="networkidle")
    accessible(page)
    page.get_by_label("Music").check()
    page.get_by_role("button", name="Show my feed").click()
    expect(first).to_contain_text("Popular in Music, one of your interests")
    page.wait_for_load_state("networkidle")

    joined = first.get_by_role("link").inner_text()
    first.get_by_role("button", name="Join").click()
    expect(first.get_by_role("button", name="Joined")).to_be_visible()
    page.reload(wait_until="networkidle")
    expect(first).to_contain_text(f"Because you joined {joined}")

    first.get_by_role("button", name="Not interested").click()
    expect(first.get_by_role("button", name="Undo")).to_be_focused()
    expect(first.get_by_role("link")).to_have_count(0)
    accessible(page)
    page.keyboard.press("Enter")
    expect(first.get_by_role("button", name="Not interested")).to_be_focused()
    page.get_by_role("link", name="More", exact=True).click()
    expect(page.locator("#feed .tile-card")).to_have_count(23)

    page.get_by_role("link", name="For you").click()
    page.get_by_label("Category").select_option("Tech")
    expect(page.locator(".tile-card")).to_have_count(8)
    page.get_by_role("link", name="Trending").click()
    page.wait_for_url("**/trending/?category=Tech")
    accessible(page)

    page.get_by_role("link", name="Your taste").click()
    page.get_by_role("button", name="Less of jazz").click()
    expect(page.get_by_role("button", name="Reset jazz")).to_be_focused()
    accessible(page)
    page.get_by_role("link", name="History").click()
    page.get_by_role("button", name="Ignore").click()
    expect(page.get_by_role("button", name="Count again")).to_be_focused()
    accessible(page)


def test_only_the_time_for_which_a_page_is_visible_is_reported(page, town, member, sign_in):
    sign_in(page, member)
    page.clock.install()
    page.goto("/c/wine/", wait_until="networkidle")

    def become(state):
        page.evaluate(
            """(value) => {
              Object.defineProperty(document, "visibilityState", { value, configurable: true });
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            state,
        )

    for _ in range(2):
        page.clock.fast_forward(30_000)
        with page.expect_response("**/reading/"):
            become("hidden")
        page.clock.fast_forward(200_000)
        become("visible")

    buffer.flush()
    assert 60 <= Feedback.objects.get(kind="dwell").value < 100
