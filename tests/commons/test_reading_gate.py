from types import SimpleNamespace

import pytest
from django.contrib.auth.models import AnonymousUser
from django.http import HttpResponse
from django.urls import include, path
from rest_framework.authentication import BaseAuthentication
from rest_framework.permissions import AllowAny
from rest_framework.response import Response
from rest_framework.views import APIView

from commons.site.models import SiteSettings


class Endpoint(APIView):
    def get(self, request):
        return Response("secret")


class Key(BaseAuthentication):
    def authenticate(self, request):
        grant = SimpleNamespace(prefix="k")
        return (AnonymousUser(), grant) if "Authorization" in request.headers else None


class Routes:
    urlpatterns = [
        path("new/", lambda request: HttpResponse("secret")),
        path("api/new/", Endpoint.as_view()),
        path("api/lax/", Endpoint.as_view(permission_classes=[AllowAny])),
        path("api/keyed/", Endpoint.as_view(authentication_classes=[Key])),
        path("", include("socialsite.urls")),
    ]


@pytest.fixture(autouse=True)
def closed_site(set_site, settings):
    set_site(members_only=True)
    settings.ROOT_URLCONF = Routes


@pytest.mark.parametrize("url", ["/", "/new/", "/people/1/"])
def test_a_visitor_is_sent_to_sign_in(client, url):
    assert client.get(url).url == f"/accounts/login/?next={url}"


@pytest.mark.parametrize("url", ["/new/", "/api/new/", "/api/lax/"])
def test_a_member_reads_and_so_does_a_visitor_once_it_opens(client, make_user, signed_in, url):
    assert "secret" in signed_in(make_user("ada")).get(url).text
    assert "secret" not in client.get(url).text
    SiteSettings.objects.update(members_only=False)
    assert "secret" in client.get(url).text


@pytest.mark.parametrize("url", ["/api/new/", "/api/lax/"])
def test_an_endpoint_refuses_in_the_apis_format(client, url):
    answer = client.get(url)
    assert answer.status_code == 401
    detail = "Authentication credentials were not provided."
    errors = [{"code": "not_authenticated", "detail": detail, "attr": None}]
    assert answer.json() == {"type": "client_error", "errors": errors}


def test_a_key_opens_the_gate(client):
    assert client.get("/api/keyed/", headers={"Authorization": "Api-Key k"}).json() == "secret"


@pytest.mark.parametrize(
    "url",
    [
        "/healthz",
        "/static/socialsite/theme.css",
        "/accounts/login/",
        "/accounts/signup/",
        "/accounts/password/reset/",
        "/accounts/password/reset/done/",
        "/accounts/confirm-email/",
    ],
)
def test_the_way_in_stays_open(client, with_mail, url):
    assert client.get(url).status_code == 200


def test_htmx_loads_the_sign_in_page_whole_and_comes_back_to_its_page(client):
    headers = {"HX-Request": "true", "Referer": "http://testserver/people/1/"}
    answer = client.get("/new/", headers=headers)
    assert (answer.status_code, answer["HX-Redirect"]) == (200, "/accounts/login/?next=/people/1/")


@pytest.mark.parametrize(
    ("origin", "back"), [("http://testserver/new/", "/new/"), ("http://example.org/new/", "/")]
)
def test_a_form_sent_after_the_session_ended_comes_back_to_its_page(client, origin, back):
    SiteSettings.objects.update(members_only=False)
    answer = client.post("/staff/people/1/make/", headers={"Referer": origin})
    assert answer.url == f"/accounts/login/?next={back}"


def test_the_settings_are_read_once_and_only_when_needed(client, django_assert_num_queries):
    with django_assert_num_queries(0):
        client.get("/static/socialsite/theme.css")
    SiteSettings.objects.update(members_only=False)
    with django_assert_num_queries(2):  # the settings, and the person
        client.get("/people/0/")
