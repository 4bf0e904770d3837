import pytest
from allauth.account.models import EmailAddress
from django.utils import timezone

from commons.accounts import actions
from commons.accounts.models import ResetLink
from recommender.errors import Forbidden

RESET = "/accounts/password/reset/"
NEW = {"password1": "quince-rope-17", "password2": "quince-rope-17"}
MEMBER, STAFF = {}, {"is_staff": True}
ADMINISTRATOR = {"is_staff": True, "is_superuser": True}


@pytest.fixture
def ada(make_account):
    return make_account("ada", last_login=timezone.now())


def test_with_mail_a_link_resets_the_password(client, ada, with_mail, link_in, sign_in, set_site):
    set_site(members_only=True, sign_up="domains", domains="example.edu")
    assert "Check your mail" in client.post(RESET, {"email": ada.email}, follow=True).text
    link = link_in(with_mail[0].body)
    client.post(client.get(link).url, NEW)
    assert "already used" in client.get(link).text
    assert sign_in("ada", NEW["password1"])


def test_an_unknown_address_gets_the_same_page_and_no_mail(client, db, with_mail):
    assert "Check your mail" in client.post(RESET, {"email": "x@example.org"}, follow=True).text
    assert not with_mail


def test_a_failed_mail_is_reported(client, ada, mail_server_down):
    assert "could not be sent" in client.post(RESET, {"email": ada.email}, follow=True).text


def test_without_mail_the_page_says_to_ask_staff(client, ada):
    assert "Ask staff" in client.get(RESET).text
    assert "Ask staff" in client.post(RESET, {"email": ada.email}).text


def test_a_staff_link_works_once_and_verifies_nothing(client, staff, ada, signed_in, sign_in):
    EmailAddress.objects.create(user=ada, email=ada.email, primary=True)
    old_session, link = signed_in(ada), actions.issue_reset_link(staff, ada)
    assert "too short" in client.post(link, {"password1": "x", "password2": "x"}).text
    assert "Your password is changed" in client.post(link, NEW, follow=True).text
    assert client.get(link).status_code == 404
    assert old_session.get("/accounts/profile/").status_code == 302
    assert sign_in("ada", NEW["password1"])
    assert not ada.emailaddress_set.get().verified


def test_a_staff_link_is_only_on_the_page(staff, ada, signed_in, link_in, caplog):
    client = signed_in(staff)
    page = client.post(f"/staff/people/{ada.pk}/reset/")
    elsewhere = [
        client.cookies,
        dict(client.session),
        list(ResetLink.objects.values()),
        caplog.text,
    ]
    assert link_in(page.text).split("/")[-2] not in str(elsewhere)
    assert "no-store" in page["Cache-Control"]


@pytest.mark.parametrize(
    ("issuer", "target"),
    [(MEMBER, MEMBER), (STAFF, STAFF), (STAFF, ADMINISTRATOR), (STAFF, {"is_active": False})],
)
def test_nobody_gains_powers_through_a_link(make_user, issuer, target):
    with pytest.raises(Forbidden):
        actions.issue_reset_link(make_user("one", **issuer), make_user("other", **target))


def test_an_administrator_helps_staff_but_not_their_own_account(client, make_user):
    root = make_user("root", **ADMINISTRATOR)
    assert client.get(actions.issue_reset_link(root, make_user("sam", **STAFF))).status_code == 200
    with pytest.raises(Forbidden):
        actions.issue_reset_link(root, root)


def change_password(user):
    user.set_password("another")
    user.save()


@pytest.mark.parametrize(
    "event",
    [
        lambda root, sam, ada: actions.set_staff(root, ada, True),
        lambda root, sam, ada: actions.set_staff(root, sam, False),
        lambda root, sam, ada: actions.issue_reset_link(root, ada),
        lambda root, sam, ada: change_password(ada),
        lambda root, sam, ada: ResetLink.objects.update(expires=timezone.now()),
    ],
    ids=["promotion", "issuer unmade", "newer link", "password changed", "expiry"],
)
def test_a_staff_link_dies_after(client, make_user, ada, event):
    root, sam = make_user("root", **ADMINISTRATOR), make_user("sam", **STAFF)
    link = actions.issue_reset_link(sam, ada)
    assert client.get(link).status_code == 200
    event(root, sam, ada)
    assert client.post(link, NEW).status_code == 404
