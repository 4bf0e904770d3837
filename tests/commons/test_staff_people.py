import pytest
from django.urls import reverse

from commons.accounts.actions import set_staff
from commons.accounts.models import active_staff
from commons.site.navigation import STAFF_PAGES
from recommender.errors import Forbidden

PAGE = "/staff/people/"


def test_every_staff_page_is_for_staff_alone(client, staff, make_user, signed_in):
    member, insider = signed_in(make_user("ada")), signed_in(staff)
    for url in (reverse(page.url_name) for pages in STAFF_PAGES.values() for page in pages):
        assert client.get(url).url.startswith("/accounts/login/")
        assert member.get(url).status_code == 403
        assert f'href="{url}" aria-current="page"' in insider.get(url).text


def test_people_are_found_by_name_username_or_address(staff, signed_in, make_account):
    ada, _ = make_account("ada", email="countess@example.org"), make_account("bob")
    ada.person.name = "Augusta King"
    ada.person.save()
    client = signed_in(staff)
    for search in ("ADA", "countess", "king augusta"):
        assert list(client.get(PAGE, {"q": search}).context["page"]) == [ada]
    assert "Nobody matches" in client.get(PAGE, {"q": "%\0"}).text


def test_people_are_paged_in_few_queries(staff, signed_in, make_user, django_assert_num_queries):
    for number in range(30):
        make_user(f"member{number}")
    client = signed_in(staff)
    with django_assert_num_queries(6):
        assert len(client.get(PAGE).context["page"]) == 25
    assert len(client.get(PAGE, {"page": 2}).context["page"]) == 6


def test_making_and_unmaking_staff_hold_on_the_next_request(staff, make_user, signed_in):
    ada = make_user("ada")
    client = signed_in(ada)
    assert client.post(f"{PAGE}{ada.pk}/make/").status_code == 403
    signed_in(staff).post(f"{PAGE}{ada.pk}/make/")
    assert client.get(PAGE).status_code == 200
    signed_in(staff).post(f"{PAGE}{ada.pk}/unmake/")
    assert client.get(PAGE).status_code == 403


def test_the_last_of_staff_cannot_step_down(staff, signed_in, make_user):
    make_user("gone", is_staff=True, is_active=False)
    page = signed_in(staff).post(f"{PAGE}{staff.pk}/unmake/", follow=True)
    assert "The site needs staff" in page.text
    assert list(active_staff()) == [staff]


def test_only_an_administrator_unmakes_an_administrator(make_user):
    root, sam = make_user("root", is_staff=True, is_superuser=True), make_user("sam", is_staff=True)
    with pytest.raises(Forbidden):
        set_staff(sam, root, False)
    set_staff(root, root, False)
    root.refresh_from_db()
    assert (root.is_staff, root.is_superuser) == (False, False)


def test_two_who_step_down_at_once_leave_one(at_once, make_user):
    ada, bob = make_user("ada", is_staff=True), make_user("bob", is_staff=True)
    succeeded = at_once(lambda: set_staff(ada, ada, False), lambda: set_staff(bob, bob, False))
    assert succeeded == active_staff().count() == 1
