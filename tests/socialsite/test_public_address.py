"""SOCIALSITE_URL, behind the ways in which proxies are set up."""

import pytest
from django.http import HttpResponse

from socialsite.environment import allowed_hosts
from socialsite.server.gateway import gateway
from tests.socialsite.installation import Visitor

URL = "https://social.example.org"
PASSWORD = "correct horse battery"


@pytest.fixture(scope="module")
def server(shared_migrated_site):
    account = ["--noinput", "--username", "ada", "--email", "ada@example.org"]
    shared_migrated_site.run("createsuperuser", *account, DJANGO_SUPERUSER_PASSWORD=PASSWORD)
    return shared_migrated_site.start(SOCIALSITE_URL=URL + "/")


def test_it_prints_the_public_address_and_no_link_once_there_is_staff(server):
    assert f"Serving at {URL}/\n" in server.output
    assert "administrator" not in server.output


@pytest.mark.parametrize("host", [{}, {"Host": "social.example.org"}])
@pytest.mark.parametrize("scheme", [{}, {"X_Forwarded_Proto": "https"}])
def test_signing_in_works_whatever_the_proxy_forwards(server, host, scheme):
    visitor = Visitor(server, Origin=URL, **host, **scheme)
    response = visitor.submit("/accounts/login/", login="ada", password=PASSWORD)
    assert response.status == 302
    assert visitor.cookies["sessionid"]["secure"]
    assert visitor.cookies["csrftoken"]["secure"]
    assert "max-age" in response.headers["Strict-Transport-Security"]


def test_a_form_from_another_origin_is_refused(server):
    visitor = Visitor(server, Origin="https://elsewhere.example")
    assert visitor.submit("/accounts/login/", login="ada", password=PASSWORD).status == 403


def test_another_host_is_refused_with_advice(server):
    response = server.get("/", Host="elsewhere.example")
    assert response.status == 400
    assert "SOCIALSITE_URL" in response.text


def test_plain_http_is_sent_to_https_except_for_the_health_check(server):
    response = server.get("/c/wine/?measure=l2", X_Forwarded_Proto="http")
    assert (response.status, response.headers["Location"]) == (301, f"{URL}/c/wine/?measure=l2")
    assert server.get("/healthz", X_Forwarded_Proto="http").status == 200
    assert server.get("/healthz").status == 200


def test_absolute_links_use_the_public_address(rf, settings):
    settings.SITE_URL, settings.ALLOWED_HOSTS = URL, allowed_hosts(URL)
    request = rf.get("/", headers={"Host": "127.0.0.1:8000", "X-Forwarded-Host": "other.example"})
    gateway(lambda request: HttpResponse())(request)
    assert request.build_absolute_uri("/c/wine/") == f"{URL}/c/wine/"
