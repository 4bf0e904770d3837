import pytest
from django.core.exceptions import ImproperlyConfigured
from django.http import Http404
from django.views.defaults import server_error

from commons.content.pictures import picture_response
from commons.site import actions, mail_server
from commons.site.models import SiteSettings
from recommender.errors import Forbidden


@pytest.fixture
def save(staff, signed_in):
    client = signed_in(staff)
    return lambda **fields: client.post(
        "/staff/settings/", {"name": "Quad", "sign_up": "anyone"} | fields
    )


def test_the_name_shows_on_the_next_page_as_text(client, save):
    save(name="Tom & <Jerry>")
    assert "Sign in · Tom &amp; &lt;Jerry&gt;</title>" in client.get("/accounts/login/").text


def test_the_name_is_in_mails_and_cannot_add_a_header(save, sign_up, with_mail):
    save(name='Café "A&B"\r\nBcc: x@example.org')
    sign_up()
    message = with_mail[0].message()
    assert with_mail[0].subject == '[Café "A&B" Bcc: x@example.org] Verify your address'
    assert 'Café "A&B"' in with_mail[0].body
    assert message["From"].endswith(" <noreply@localhost>")
    assert (message["Bcc"], with_mail[0].recipients()) == (None, ["ada@example.org"])


def test_a_logo_is_kept_until_it_is_removed(
    client, save, upload, django_capture_on_commit_callbacks
):
    save(logo=upload())
    save(members_only="on")
    site = SiteSettings.current()
    assert site.logo_url in client.get("/accounts/login/").text
    assert client.get(site.logo_url)["Content-Type"] == "image/webp"
    with django_capture_on_commit_callbacks(execute=True):
        save(remove_logo="on")
    assert SiteSettings.current().logo == ""
    with pytest.raises(Http404):
        picture_response(site.logo, public=True)


def test_the_logos_route_serves_no_other_picture(client, db):
    assert client.get(f"/logo/{actions.store_picture(b'private')}").status_code == 404


def test_domains_are_tidied(save):
    save(sign_up="domains", domains="@Example.edu, bücher.example\r\nexample.edu")
    assert SiteSettings.current().domain_list == ["example.edu", "xn--bcher-kva.example"]


@pytest.mark.parametrize(
    ("domains", "complaint"),
    [("", "at least one domain"), ("*.edu", "is not a domain"), ("a..edu", "is not a domain")],
)
def test_bad_domains_change_nothing(save, domains, complaint):
    assert complaint in save(sign_up="domains", domains=domains).text
    assert SiteSettings.current().sign_up == "anyone"


def test_a_member_cannot_change_the_settings(make_user):
    with pytest.raises(Forbidden):
        actions.change_settings(
            make_user("ada"), name="Mine", sign_up="anyone", domains="", members_only=False
        )


def test_the_error_page_needs_neither_a_request_nor_the_database(rf):
    assert "Something went wrong" in server_error(rf.get("/")).text


@pytest.mark.parametrize("url", ["mail.example.org", "smtp://", "smtp://u:secret@host:port"])
def test_a_bad_mail_url_is_named_without_its_password(url):
    with pytest.raises(ImproperlyConfigured, match=r"^EMAIL_URL must look like \S+$"):
        mail_server.server_settings(url)


def test_mail_comes_from_the_sites_host_unless_told_otherwise():
    site = "https://social.example.org:8443"
    assert mail_server.from_address("", site) == "noreply@social.example.org"
    assert mail_server.from_address("Quad <hi@example.org>", site) == "Quad <hi@example.org>"
