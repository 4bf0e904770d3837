import signal
import sqlite3
from contextlib import closing, suppress

import pytest

from socialsite.server.children import next_delay
from tests.socialsite.installation import living, until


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
    assert server.process.wait(60) == 0
    until(lambda: not living(family))
    assert "Traceback" not in server.errors


def test_a_killed_web_server_and_scheduler_come_back(site):
    server = site.start()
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


def test_a_failing_page_is_logged_and_not_shown(site):
    site.environment.pop("DATABASE_URL", None)
    server = site.start()
    with closing(sqlite3.connect(site.data / "site.sqlite3", timeout=20)) as database:
        database.execute("DROP TABLE django_session")
    response = server.get("/", Cookie="sessionid=" + "a" * 32)
    assert response.status == 500
    assert "django_session" not in response.text
    assert "no such table: django_session" in server.errors
