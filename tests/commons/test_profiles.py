import pytest

from commons.accounts.profiles import PROFILE_SECTIONS, Section
from recommender.models import SITE_REALM, Person

pytestmark = pytest.mark.django_db


def test_an_imported_person_has_a_profile_that_hides_the_key(client):
    person = Person.objects.create(realm=SITE_REALM, key="s1234567")
    page = client.get(f"/people/{person.pk}/").text
    assert f"Member {person.pk}" in page
    assert "s1234567" not in page


def test_a_profile_shows_no_address_even_when_it_is_the_username(client, make_user):
    user = make_user("ada@example.org", email="ada@example.org")
    page = client.get(f"/people/{user.person_id}/").text
    assert "Member since" in page
    assert "example.org" not in page
    assert user.person.key not in page


def test_a_person_of_another_realm_has_no_profile(client):
    person = Person.objects.create(realm="shop", key="1")
    assert client.get(f"/people/{person.pk}/").status_code == 404
    assert client.get(f"/people/{10**30}/").status_code == 404


def test_only_ones_own_profile_offers_editing(make_user, signed_in):
    ada, bob = make_user("ada"), make_user("bob")
    assert "Edit profile" in signed_in(ada).get(f"/people/{ada.person_id}/").text
    assert "Edit profile" not in signed_in(bob).get(f"/people/{ada.person_id}/").text


def test_a_registered_section_is_drawn_with_its_context(client, make_user, monkeypatch):
    def context(request, person):
        return {"symbol": "star", "heading": f"About {person}"}

    sections = [*PROFILE_SECTIONS, Section("components/empty.html", context)]
    monkeypatch.setattr("commons.accounts.views.profiles.PROFILE_SECTIONS", sections)
    assert "About ada" in client.get(f"/people/{make_user('ada').person_id}/").text
