import sqlite3
import time

import pytest
from django.db import connection
from django.test import Client

from communities import grid_reports
from communities.actions import curating, details
from recommender.models import Event
from recommender.serving import attribution, buffer

FIREFOX = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0"


def browser(address="192.0.2.1", agent=FIREFOX):
    return Client(REMOTE_ADDR=address, headers={"User-Agent": agent})


def token_for_wine(client, place="cheese"):
    cards = client.get(f"/c/{place}/").context["cards"]
    return next(card["token"] for card in cards if card["key"] == "wine")


@pytest.fixture
def sent(town, owner):
    """The views, clicks and joins that a place has sent to wine."""

    def figures(place="cheese"):
        buffer.flush()
        found = {place.item["key"]: place for place in grid_reports.places(owner, town["wine"])}
        return found[place].views, found[place].clicks, found[place].joins

    return figures


def test_card_is_followed_from_view_to_click_to_join(sent, member, signed_in):
    client = signed_in(member)

    page = client.get("/c/wine/", {"via": token_for_wine(client)})
    assert sent() == (1, 1, 0)

    client.post("/c/wine/join/", {"via": page.context["card"]["token"]})
    assert (sent(), sent("opera")) == ((1, 1, 1), (0, 0, 0))


def test_visitor_who_signs_in_to_join_is_still_credited(sent, member):
    client = browser()
    token = token_for_wine(client)
    client.force_login(member)

    client.post("/c/wine/join/", {"via": token})

    assert sent() == (1, 1, 1)


def test_reloads_count_once_and_visitors_each(sent):
    for address in ("192.0.2.1", "192.0.2.1", "192.0.2.2"):
        client = browser(address)
        client.get("/c/wine/", {"via": token_for_wine(client)})

    assert sent() == (2, 2, 0)


def test_replayed_token_counts_once_whoever_replays_it(sent):
    token = token_for_wine(browser())
    for number in range(5):
        browser(f"192.0.2.{number}").get("/c/wine/", {"via": token})

    assert sent() == (1, 1, 0)


def test_leaving_and_joining_again_counts_once(sent, member, signed_in):
    client = signed_in(member)
    for _ in range(3):
        client.post("/c/wine/leave/")
        client.post("/c/wine/join/", {"via": token_for_wine(client)})

    assert sent() == (1, 1, 1)


def test_members_token_is_useless_to_another(sent, member, make_user, signed_in):
    token = token_for_wine(signed_in(member))

    signed_in(make_user("other")).post("/c/wine/join/", {"via": token})

    assert sent() == (1, 0, 0)


@pytest.mark.parametrize("agent", ["Mozilla/5.0 (compatible; Googlebot/2.1)", "curl/8.5", ""])
def test_crawlers_do_not_count(sent, agent):
    crawler = browser(agent=agent)

    crawler.get("/c/wine/", {"via": token_for_wine(browser())})
    browser().get("/c/wine/", {"via": token_for_wine(crawler)})

    assert sent() == (1, 0, 0)


def test_forged_misplaced_and_stale_tokens_do_not_count(sent, town, monkeypatch):
    client = browser()
    token = token_for_wine(client)
    from_opera = f"{town['opera'].pk:x}.{token.partition('.')[2]}"
    for forged in (from_opera, token[:-2], "é\0", "a." * 5000):
        assert client.get("/c/wine/", {"via": forged}).status_code == 200
    client.get("/c/linux/", {"via": token})
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now + 25 * 3600)
    client.get("/c/wine/", {"via": token})
    buffer.flush()

    assert not Event.objects.filter(kind=Event.Kind.CLICK).exists()


def test_program_reports_a_click(sent, member, signed_in):
    client, base = signed_in(member), "/api/v1/catalogues/communities"
    first = client.get(f"{base}/related/", {"item": "cheese"}).json()["results"][0]

    client.post(f"{base}/clicks/", {"token": first["token"]})

    assert sent() == (1, 1, 0)


def test_places_are_known_before_anyone_visits(town, owner, staff, signed_in):
    curating.remove(staff, town["opera"], town["wine"])
    details.edit(staff, town["linux"], visibility="private")

    places = signed_in(owner).get("/api/v1/communities/wine/places/").json()

    assert {place["item"] for place in places} == {"cheese", "bread", "chess", "cellar"}
    assert next(place["position"] for place in places if place["item"] == "cheese") == 1


def test_previewing_is_not_a_view(town, owner, signed_in):
    page = signed_in(owner).get("/c/wine/?preview")
    buffer.flush()

    assert "Edit grid" not in page.text
    assert not Event.objects.exists()


def test_old_events_are_dropped(sent):
    token_for_wine(browser())
    buffer.flush()
    Event.objects.update(day=attribution.today() - attribution.KEPT_DAYS)

    attribution.prune()

    assert not Event.objects.exists()


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite has one write lock.")
@pytest.mark.django_db(transaction=True)
def test_page_loads_under_the_write_lock_and_its_views_are_kept(sent):
    other = sqlite3.connect(connection.settings_dict["NAME"], isolation_level=None)
    connection.cursor().execute("PRAGMA busy_timeout = 0")
    other.execute("BEGIN IMMEDIATE")
    try:
        token_for_wine(browser())
        buffer.flush()
    finally:
        other.close()
        connection.close()

    assert sent() == (1, 0, 0)
