"""One site on four machines, which share PostgreSQL, Redis and a bucket, and no folder."""

import io
import random
from contextlib import ExitStack, contextmanager

import numpy as np
import psycopg
import pytest

from tests.cluster import servers
from tests.socialsite.conftest import bare_environment
from tests.socialsite.installation import Installation, until

# PostgreSQL returns rows in any order, and so the order within a row of these means nothing.
RAGGED = {
    "member_people": "member_starts",
    "held_labels": "held_starts",
    "boost_labels": "boost_starts",
    "boost_values": "boost_starts",
}
QUEUE = """
from recommender.builds.actions import queue_build
print(queue_build("communities", "staff", ["related"]).pk)
"""
# The transaction hides the jobs from the workers.
BUILD_ALONE = """
from django.db import transaction
from recommender.builds import actions, jobs
with transaction.atomic():
    build = actions.queue_build("communities", "staff", ["related"])
    jobs.run_here(build.catalogue, lambda: not jobs.due())
print(build.pk)
"""


class Cluster:
    def __init__(self, folders, stack):
        self._folders, self._stack = folders, stack
        self.database = stack.enter_context(servers.postgres())
        self.redis = stack.enter_context(servers.running(servers.Redis()))
        self.bucket = stack.enter_context(servers.running(servers.Bucket()))
        # Where an operator types commands.
        self.desk = self.machine()

    def machine(self):
        folder = self._folders.mktemp("machine")
        shared = {
            "DATABASE_URL": self.database,
            "CELERY_BROKER_URL": self.redis.url,
            "SOCIALSITE_STORAGE_URL": self.bucket.url,
            "SOCIALSITE_LEASE_SECONDS": "3",
            "SOCIALSITE_MEMBERSHIPS_PER_JOB": "1000",
            # The tests say when to build.
            "SOCIALSITE_REBUILD_SECONDS": "3600",
        }
        return Installation(folder, bare_environment(folder) | shared)

    def launch(self, *roles):
        server = self.machine().launch("serve", "--jobs=1", *(f"--only={role}" for role in roles))
        self._stack.callback(server.end)
        return server

    def shell(self, code, **variables):
        return self.desk.run("shell", "--no-imports", "-c", code, **variables).strip()

    def queue(self):
        return int(self.shell(QUEUE))

    def arrays(self, build):
        """The grids' arrays once they are published, with the shards of each put together."""
        part = f"FROM recommender_part WHERE build_id = {build} AND name = 'related'"
        until(lambda: self.desk.rows(f"SELECT 1 {part} AND finished IS NOT NULL"), 0.2)
        ((state, files, details),) = self.desk.rows(f"SELECT state, files, details {part}")
        assert state == "published"
        found = {name: np.load(io.BytesIO(self.bucket.read(path))) for name, path in files.items()}
        for column in ("items", "scores", "overlaps"):
            shards = [found.pop(f"best_{column}_{start}") for start in details["starts"]]
            found[f"best_{column}"] = np.concatenate(shards, axis=1)
        for name, starts in RAGGED.items():
            found[name] = np.concatenate([*map(np.sort, np.split(found[name], found[starts]))])
        return found

    def jobs(self, condition):
        return self.desk.rows(f"SELECT count(*) FROM recommender_job WHERE {condition}")[0][0]

    @contextmanager
    def in_mid_build(self):
        """A build in which each worker is held up, reading a shard."""
        with psycopg.connect(self.database) as holder:
            holder.execute("LOCK TABLE communities_membership")
            build = self.queue()
            until(lambda: self.jobs("state = 'running' AND arguments->>'step' = 'read'") == 2, 0.2)
            yield build


@pytest.fixture(scope="package")
def cluster(tmp_path_factory):
    with ExitStack() as stack:
        site = Cluster(tmp_path_factory, stack)
        # All at once on an empty database and bucket: each migrates, and none has been given a key.
        site.webs = [site.launch("web"), site.launch("web")]
        for server in [*site.webs, site.launch("scheduler")]:
            server.wait_until_ready()
        site.desk.rows("UPDATE recommender_catalogue SET schedule_paused = true")
        site.workers = [site.launch("worker"), site.launch("worker")]
        chance = random.Random(0)
        site.desk.import_memberships(
            (f"p{person}", f"c{item}")
            for person in range(800)
            for item in chance.sample(range(person % 4 * 20, 120), 5)
        )
        site.desk.rows("UPDATE communities_membership SET activity = person_id % 3")
        for server in site.workers:
            server.wait_until_ready()
        yield site


@pytest.fixture(scope="package")
def whole(cluster):
    """What one process builds in one piece."""
    settings = {"SOCIALSITE_MEMBERSHIPS_PER_JOB": "1e6", "SOCIALSITE_LEASE_SECONDS": "3600"}
    build = cluster.shell(BUILD_ALONE, **settings)
    assert cluster.jobs("arguments->>'step' = 'neighbours'") == 1
    return cluster.arrays(int(build))
