"""The real worker and beat keep the grids fresh."""

import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import psutil
import pytest

from tests.socialsite.installation import until

RUNNING = """SELECT id FROM recommender_job WHERE state = 'running'
    AND part_id IN (SELECT id FROM recommender_part WHERE name = 'related') ORDER BY id"""
EAGER = {"SOCIALSITE_REBUILD_SECONDS": "0"}


def members(people, *items):
    return [(f"person-{person}", item) for person in people for item in items]


@pytest.fixture(scope="module")
def original(shared_migrated_site):
    site = shared_migrated_site
    site.import_memberships(members(range(5), "wine", "cheese") + members(range(5, 10), "linux"))
    site.run("rebuild")
    return site


@pytest.fixture
def built(copy_of, original):
    return copy_of(original)


@pytest.fixture
def redis_url():
    if not shutil.which("redis-server"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no redis-server on PATH.")
    with tempfile.TemporaryDirectory() as folder:
        socket = f"{folder}/socket"
        command = ["redis-server", "--port", "0", "--unixsocket", socket, "--save", ""]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as redis:
            try:
                until(Path(socket).exists)
                yield f"redis+socket://{socket}"
            finally:
                redis.terminate()


@pytest.mark.parametrize("broker", ["embedded", "redis"])
def test_new_joins_reach_the_grids_by_the_schedule_alone(built, broker, request):
    url = request.getfixturevalue("redis_url") if broker == "redis" else ""
    server = built.start(CELERY_BROKER_URL=url, **EAGER)
    assert server.related("wine")[1] == ["cheese"]

    built.import_memberships(members(range(5, 9), "wine"))

    until(lambda: server.related("wine")[1] == ["cheese", "linux"], pause=0.2)
    assert built.rows("SELECT trigger FROM recommender_build ORDER BY id")[-1] == ("schedule",)
    assert (built.data / "broker.sqlite3").exists() == (broker == "embedded")
    assert server.errors == ""


def test_a_worker_killed_in_mid_build_costs_only_time(built):
    built.import_memberships(members(range(5, 9), "wine"))
    server = built.launch(SOCIALSITE_LEASE_SECONDS="3", **EAGER)
    worker = until(lambda: server.child("worker"), pause=0.01)
    worker.suspend()  # at birth, before it can hold any lock
    server.wait_until_ready()
    old = server.related("wine")
    assert old[1] == ["cheese"]

    def caught_in_a_job():
        """Let the worker run a moment at a time, and look at the rows while it stands still."""
        worker.resume()
        time.sleep(0.02)
        worker.suspend()
        until(lambda: worker.status() == psutil.STATUS_STOPPED, pause=0.001)
        return built.rows(RUNNING)

    caught = until(caught_in_a_job, pause=0)
    server.process.suspend()  # so that no new worker finishes the build before we have looked
    worker.kill()

    assert built.rows(RUNNING) == caught
    assert server.related("wine") == old
    assert server.get("/c/wine/").status == 200

    server.process.resume()
    until(lambda: server.related("wine") != old, pause=0.2)
    assert server.related("wine")[1] == ["cheese", "linux"]
    finished = built.rows(f"SELECT state, attempt FROM recommender_job WHERE id = {caught[0][0]}")
    assert finished == [("done", 2)]
    assert "The worker was killed by signal 9" in server.errors
