"""One running `serve`, as its operator and its visitors meet it."""

import re
import socket

import psutil
import pytest

from tests.socialsite.installation import Visitor, until


@pytest.fixture(scope="module")
def server(shared_site):
    return shared_site.start(SOCIALSITE_MAX_REQUEST_MB="1")


def test_it_is_ready_when_it_prints_the_address(server):
    assert f"Serving at http://127.0.0.1:{server.port}/\n" in server.output
    assert server.get("/healthz").status == 200
    assert server.get("/").status == 200


def test_it_listens_on_loopback_only(server):
    sockets = [each for process in server.family() for each in process.net_connections()]
    assert {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN} == {"127.0.0.1"}


def test_static_files_need_no_collecting(server):
    assert server.get("/static/socialsite/theme.css").status == 200
    assert server.get("/static/bootstrap/css/bootstrap.min.css").status == 200


def test_a_second_server_on_the_same_folder_is_refused(server, shared_site):
    assert f"already serving {shared_site.data}" in shared_site.refusal("serve", "--port", 0)
    assert server.get("/healthz").status == 200


def test_another_site_cannot_share_the_port(server, site):
    assert f"Port {server.port} is in use" in site.refusal("serve", "--port", server.port)


def test_an_oversized_request_is_refused_unread(server):
    response = Visitor(server, Content_Length=str(2**20 + 1)).request("POST", "/accounts/login/")
    assert (response.status, response.text) == (413, "That is too large. The limit is 1 MB.\n")


def test_the_printed_link_makes_one_administrator(server, shared_site):
    link = re.search(r"one-time link:\s+(\S+)", server.output)[1]
    password = "correct horse battery"
    form = {"username": "ada", "email": "ada@example.org", "password1": password}
    assert Visitor(server).submit(link, **form, password2=password).status == 302
    assert shared_site.rows("SELECT username FROM accounts_user WHERE is_staff") == [("ada",)]
    assert "password1" not in server.get(link).text


def test_it_is_quiet_while_all_is_well(server, shared_site):
    assert server.get("/no/such/page/").status == 404
    assert server.get("/", Host="elsewhere.example").status == 400
    until(lambda: shared_site.rows("SELECT id FROM recommender_catalogue"))  # the first tick
    assert server.errors == ""
    assert not list(shared_site.cwd.iterdir())


def test_listening_everywhere_answers_to_the_machines_own_names_only(copy_of, migrated):
    server = copy_of(migrated).start("serve", "--host", "0.0.0.0")
    assert server.get("/", Host=f"{socket.gethostname()}:{server.port}").status == 200
    assert server.get("/", Host="elsewhere.example").status == 400
    assert "SOCIALSITE_URL" in server.output
