import re

import pytest
from django.test import Client

from commons.site.models import SiteSettings

ADDRESSES = {
    "communities": [
        "/communities/",
        "/c/wine/",
        "/api/v1/catalogues/communities/related/?item=wine",
    ],
    "courses": ["/courses/", "/api/v1/catalogues/courses/search/?q=a"],
    "developers": ["/developers/", "/staff/developers/"],
}


def switch_off(client, *sections):
    form = {"name": "Site", "sign_up": "anyone", "switched_off": sections}
    return client.post("/staff/settings/", form)


@pytest.mark.parametrize("section", ADDRESSES)
def test_a_section_that_is_off_closes_and_nothing_links_to_it(town, staff, signed_in, section):
    client = signed_in(staff)
    switch_off(client, section)
    for name, addresses in ADDRESSES.items():
        expected = 404 if name == section else 200
        assert {client.get(address).status_code for address in addresses} == {expected}
    pages = ["/", "/search/?q=wine", "/search/?q=qqq", "/staff/settings/", "/tags/"]
    html = "".join(client.get(p, follow=True).text for p in [*pages, f"/people/{staff.person_id}/"])
    links = set(re.findall(r'<a [^>]*href="(/(?!api/)[^"?]*)', html))
    assert len(links) > 10
    assert [link for link in links if client.get(link, follow=True).status_code != 200] == []


def test_without_communities_nothing_asks_about_them(town, load, staff, signed_in):
    load("answers", "seed,item", "wine,cheese")
    client = signed_in(staff)
    assert "/answer-keys/communities/" in client.get("/answer-keys/").text
    switch_off(client, "communities")
    assert "/answer-keys/communities/" not in client.get("/answer-keys/").text
    assert 'data-tags-of="courses"' in client.get("/search/").text


def test_keys_open_nothing_while_the_developer_api_is_off(staff, signed_in, command):
    ((key,),) = command("api_key", "Server", "--catalogue", "shop")
    api = Client(headers={"Authorization": f"Api-Key {key}"})
    switch_off(signed_in(staff), "developers")
    assert api.get("/api/v1/catalogues/shop/").json()["errors"][0]["code"] == "not_found"
    switch_off(signed_in(staff))
    assert api.get("/api/v1/catalogues/shop/").status_code == 200


def test_one_section_always_stays_on(staff, signed_in):
    assert "at least one" in switch_off(signed_in(staff), *ADDRESSES).text
    assert SiteSettings.current().switched_off == []


def test_search_leaves_out_the_tags_of_a_section_that_is_off(town, load, staff, signed_in, client):
    load("tags", "user,item,tag", "p1,wine,zinfandel")
    pages = ["/search/?q=zinf", "/search/suggestions/?q=zinf", "/search/?q=zinfadnel", "/tags/"]
    assert all("andel" in client.get(page).text for page in pages)
    for sections in ["communities"], ["communities", "courses"]:
        switch_off(signed_in(staff), *sections)
        assert not any("andel" in client.get(page).text for page in pages)
