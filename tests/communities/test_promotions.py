import html
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client

from communities.actions import details, merging
from communities.promotions import actions
from communities.promotions.models import Bid, Budget
from communities.promotions.report import report
from recommender.errors import Forbidden, Refused
from recommender.serving import buffer


@pytest.fixture
def auction(town, staff):
    """On “evening”, opera bids 8, chess 5 and bread 2. Each has 20 credits."""
    actions.switch(staff, True)
    for key, amount in {"bread": 2, "opera": 8, "chess": 5}.items():
        actions.grant(staff, town[key], 20)
        actions.bid(staff, town[key], "Evening", amount)


def visitor(number=1, browser="Mozilla/5.0"):
    return Client(REMOTE_ADDR=f"192.0.2.{number}", headers={"User-Agent": browser})


def sponsored(client, words="evening!"):
    page = client.get("/search/", {"q": words}).text
    return {
        slug: html.unescape(link)
        for link, slug in re.findall(r'href="(/c/(\w+)/sponsored/[^"]+)" rel="sponsored', page)
    }


def credits(key):
    return Budget.objects.get(community__key=key).credits


def test_the_highest_bids_are_shown_and_each_pays_the_next_bid_down(auction):
    client = visitor()
    links = sponsored(client)
    assert list(links) == ["opera", "chess"]
    assert [client.get(link).url for link in links.values()] == ["/c/opera/", "/c/chess/"]
    assert (credits("opera"), credits("chess"), credits("bread")) == (15, 18, 20)


def test_a_repeated_click_is_charged_once(auction):
    for client in (visitor(), visitor(), visitor(browser="Mozilla/6.0")):
        link = sponsored(client)["opera"]
        client.get(link)
        client.get(link)
    assert credits("opera") == 15


def test_a_shared_or_forged_link_a_crawler_and_an_owner_cost_nothing(
    auction, member, load, signed_in
):
    link = sponsored(visitor())["opera"]
    visitor(2).get(link)
    visitor().get(link[:-1])
    load("communities", "item,owner", f"opera,{member.person.key}")
    for client in (visitor(browser="Mozilla/5.0 Googlebot/2.1"), signed_in(member)):
        assert client.get(sponsored(client)["opera"]).url == "/c/opera/"
    assert credits("opera") == 20


@pytest.mark.django_db(transaction=True)
def test_concurrent_clicks_never_overspend(auction, town, staff):
    actions.grant(staff, town["opera"], -2)
    links = [(client, sponsored(client)["opera"]) for client in map(visitor, range(8))]

    def click(pair):
        try:
            return pair[0].get(pair[1]).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(click, links * 2)) == {302}
    budget = Budget.objects.get(community=town["opera"])
    assert (budget.credits, budget.spent) == (0, 18)
    assert list(sponsored(visitor())) == ["chess", "bread"]


def test_placements_are_off_by_default_and_never_change_the_results(town, staff, owner):
    def results():
        return visitor().get("/api/v1/search/?q=cheese").json()

    before = results()
    with pytest.raises(Refused, match="no promotions"):
        actions.bid(owner, town["wine"], "cheese", 3)
    actions.switch(staff, True)
    actions.grant(staff, town["wine"], 5)
    actions.bid(owner, town["wine"], "cheese", 3)
    assert list(sponsored(visitor(), "cheese")) == ["wine"]
    assert results() == before
    actions.switch(staff, False)
    assert sponsored(visitor(), "cheese") == {}


def test_a_private_community_is_not_shown_and_sets_no_price(auction, town, staff):
    details.edit(staff, town["chess"], visibility="private")
    client = visitor()
    links = sponsored(client)
    client.get(links["opera"])
    assert (list(links), credits("opera")) == (["opera", "bread"], 18)


def test_a_query_without_bids_is_matched_through_its_rewrites(auction, load, rebuild, staff):
    load("clicks", "query,item,clicks", "evening,opera,9", "night out,opera,7", "rye,bread,4")
    rebuild("clicks")
    client = visitor()
    client.get(sponsored(client, "night out")["chess"])
    assert [len(sponsored(client, words)) for words in ("evening", "rye", "rye")] == [2, 0, 0]
    buffer.flush()
    found = report(staff)
    assert (found.searches, found.by_keyword, found.by_rewrite) == (
        4,
        (1, 0, 0, 0.25),
        (1, 1, 2, 0.25),
    )


def test_only_staff_grant_and_a_retry_grants_once(auction, town, owner, staff, signed_in):
    with pytest.raises(Forbidden):
        actions.grant(owner, town["wine"], 5)
    with pytest.raises(Forbidden):
        actions.bid(owner, town["opera"], "evening", 1)
    for _ in range(2):
        signed_in(staff).post("/c/wine/manage/promotions/", {"credits": 7, "receipt": "first"})
    bid = {"keyword": "Café", "amount": 4}
    answer = signed_in(owner).post("/api/v1/communities/wine/bids/", bid, "application/json")
    bids = [{"keyword": "cafe", "amount": 4, "clicks": 0, "shown": True}]
    assert answer.json() == {"credits": 7, "spent": 0, "bids": bids}


def test_a_full_keyword_takes_only_a_bid_above_its_lowest(auction, town, staff, monkeypatch):
    monkeypatch.setattr(actions, "MAX_BIDDERS", 3)
    actions.grant(staff, town["wine"], 20)
    for amount, message in ((2, "at least as much"), (11, "from 1 to 10")):
        with pytest.raises(Refused, match=message):
            actions.bid(staff, town["wine"], "evening", amount)
    actions.bid(staff, town["wine"], "evening", 3)
    assert sorted(Bid.objects.values_list("amount", flat=True)) == [3, 5, 8]


def test_a_merge_keeps_the_credits(auction, town, staff):
    merging.merge(staff, town["bread"], town["chess"])
    assert credits("chess") == 40
    assert town["chess"].bids.get().amount == 5
