import pytest

from commons.accounts.actions import friends
from recommender.models import Person

JSON = "application/json"
FORM = {"name": "Ada", "country": "BR", "languages": "Português, en", "age_band": "25-34"}


def test_a_profile_shows_what_the_member_chose_to_say(ada, signed_in, client):
    signed_in(ada).post("/accounts/profile/", FORM)
    ada.person.refresh_from_db()
    assert ada.person.attributes == {
        "country": "BR",
        "languages": ["pt", "en"],
        "age_band": "25-34",
    }
    page = client.get(f"/people/{ada.person_id}/").text
    assert all(fact in page for fact in ("Brazil", "Portuguese, English", "25–34"))

    signed_in(ada).patch("/api/v1/me/", {"country": "", "languages": []}, JSON)
    ada.person.refresh_from_db()
    assert (ada.person.name, ada.person.attributes) == ("Ada", {"age_band": "25-34"})


@pytest.mark.parametrize(
    "bad", [{"country": "Atlantis"}, {"languages": ["Elvish"]}, {"age_band": "7"}, {"name": " "}]
)
def test_a_bad_value_changes_nothing(ada, signed_in, bad):
    assert signed_in(ada).patch("/api/v1/me/", {"opted_out": True} | bad, JSON).status_code == 400
    assert "is-invalid" in signed_in(ada).post("/accounts/profile/", FORM | bad).text
    ada.person.refresh_from_db()
    assert (ada.person.attributes, ada.person.opted_out) == ({}, False)


def test_other_imported_attributes_are_shown_to_nobody_else(ada, bob, load, signed_in):
    load("people", "user,major,country,email", f"{ada.person.key},Alchemy,Atlantis,x@old.example")
    for path in (f"/people/{ada.person_id}/", f"/api/v1/people/{ada.person_id}/"):
        page = signed_in(bob).get(path).text
        assert "ada" in page
        assert not any(secret in page for secret in ("Alchemy", "Atlantis", "old.example"))


def test_someone_without_an_account_shows_a_name_but_no_attributes(load, person, client):
    load("people", "user,name,country", "p1,Ines,Estonia")
    page = client.get(f"/people/{person('p1').pk}/").text
    assert "Ines" in page
    assert "Estonia" not in page
    assert client.get(f"/api/v1/people/{person('p1').pk}/").json()["country"] == ""


def test_only_staff_see_a_suspended_profile(ada, bob, staff, signed_in):
    Person.objects.filter(pk=ada.person_id).update(suspended=True)
    for path in ("/people/%d/", "/api/v1/people/%d/"):
        assert signed_in(bob).get(path % ada.person_id).status_code == 404
        assert signed_in(staff).get(path % ada.person_id).status_code == 200


def test_a_blocker_sees_only_the_name_and_a_way_back(ada, bob, signed_in):
    signed_in(bob).post("/accounts/profile/", FORM)
    friends.block(ada, bob.person_id)
    page = signed_in(ada).get(f"/people/{bob.person_id}/").text
    assert "Unblock" in page
    assert "Brazil" not in page
