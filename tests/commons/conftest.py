import re
import threading
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from PIL import Image

from commons.site.models import SiteSettings
from recommender.errors import Refused

PASSWORD = "plum-ladder-91"


@pytest.fixture
def with_mail(settings, mailoutbox):
    """Gives the site a mail server, and returns what it sends."""
    settings.HAS_MAIL, settings.ACCOUNT_EMAIL_VERIFICATION = True, "mandatory"
    return mailoutbox


@pytest.fixture
def mail_server_down(with_mail, monkeypatch):
    """Returns a function that brings it back."""

    def refuse(self, messages):
        raise ConnectionRefusedError

    with monkeypatch.context() as patch:
        patch.setattr("django.core.mail.backends.locmem.EmailBackend.send_messages", refuse)
        yield patch.undo


@pytest.fixture
def set_site(db):
    return lambda **fields: SiteSettings.objects.update_or_create(defaults=fields)[0]


@pytest.fixture
def make_account(make_user):
    """An account with an address, and a password that `sign_in` knows."""

    def make(username, **fields):
        user = make_user(username, **{"email": f"{username}@example.org"} | fields)
        user.set_password(PASSWORD)
        user.save()
        return user

    return make


@pytest.fixture
def sign_in(client, db):
    """Sends the sign-in form, and says whether that signed the client in."""

    def send(login, password=PASSWORD, client=client, **options):
        client.post("/accounts/login/", {"login": login, "password": password}, **options)
        return "_auth_user_id" in client.session

    return send


@pytest.fixture
def sign_up(client, db):
    def send(username="ada", at="/accounts/signup/", client=client, **fields):
        form = {"username": username, "email": f"{username}@example.org", "password1": PASSWORD}
        return client.post(at, form | fields, follow=True)

    return send


@pytest.fixture
def link_in():
    """The path of the link in a mail or on a page."""
    return lambda text: re.search(r"http://testserver(/[^\s\"]+)", text)[1]


@pytest.fixture
def upload():
    def make(size=(400, 200), format="PNG", mode="RGB", colour="red", **options):
        file = BytesIO()
        Image.new(mode, size, colour).save(file, format, **options)
        return SimpleUploadedFile("picture.png", file.getvalue())

    return make


@pytest.fixture
def at_once(transactional_db):
    """Runs each action in a thread of its own, and returns how many were not refused."""

    def run(*actions):
        start = threading.Barrier(len(actions))

        def attempt(action):
            try:
                start.wait()
                action()
            except Refused:
                return False
            finally:
                connection.close()
            return True

        with ThreadPoolExecutor(len(actions)) as pool:
            return sum(pool.map(attempt, actions))

    return run
