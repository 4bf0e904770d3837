import re
import signal
from contextlib import suppress

import pytest

from socialsite.server.children import next_delay
from tests.socialsite.installation import PATIENCE_SECONDS, living, until


@pytest.fixture
def site(copy_of, migrated):
    return copy_of(migrated)


@pytest.fixture(scope="module")
def server(shared_migrated_site):
    return shared_migrated_site.start()


def test_children_and_grandchildren_die_with_a_killed_supervisor(site):
    server = site.start()
    family = server.family()
    assert len(family) > len(server.process.children()) == 3
    server.process.kill()
    until(lambda: not living(family))
    # Nothing is left holding the folder or the port.
    assert site.start("serve", "--port", str(server.port)).get("/healthz").status == 200


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM], ids=lambda how: how.name)
def test_it_stops_cleanly_when_asked(site, how):
    server = site.start()
    family = server.family()
    server.process.send_signal(how)
    assert server.process.wait(PATIENCE_SECONDS) == 0
    until(lambda: not living(family))
    assert "Traceback" not in server.errors


def test_a_killed_web_server_and_scheduler_come_back(server):
    web, beat = server.child("granian"), server.child("beat")
    before = [web, beat, *web.children()]
    web.kill()
    beat.kill()
    until(lambda: not living(before))

    def answers():
        with suppress(ConnectionError):
            return server.get("/healthz").status == 200

    until(lambda: server.child("beat") and answers())
    assert "The web server was killed by signal 9" in server.errors
    assert "The scheduler was killed by signal 9" in server.errors


def test_a_child_that_keeps_dying_is_restarted_ever_more_slowly():
    delays = [0]
    for _ in range(8):
        delays.append(next_delay(delays[-1], age=1))
    assert delays[1:] == [0.5, 1, 2, 4, 8, 16, 30, 30]
    assert next_delay(30, age=3600) == 0.5


def test_a_failing_page_is_logged_and_not_shown(server, shared_migrated_site):
    shared_migrated_site.rows("DROP TABLE django_session")
    response = server.get("/", Cookie="sessionid=" + "a" * 32)
    assert response.status == 500
    assert "django_session" not in response.text
    assert re.search('no such table: django_session|"django_session" does not exist', server.errors)
