"""The servers that a site's machines share, on loopback, for as long as a test wants them."""

import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import boto3
import redis
from moto.server import ThreadedMotoServer

from tests.socialsite.installation import until

WITH_POSTGRES = Path(__file__).parents[2] / ".ci" / "with-postgres"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def postgres():
    """Its URL. The server stops when `cat` does, even if this process is killed."""
    command = [WITH_POSTGRES, "sh", "-c", 'echo "$DATABASE_URL"; cat']
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as run:
        yield run.stdout.readline().strip()


class Redis:
    """Keeps nothing on disk, so a restart loses every message."""

    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url)

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        until(self._answers)

    def stop(self):
        self.process.kill()
        self.process.wait()

    def _answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class Bucket:
    """Keeps its files through a restart."""

    def __init__(self):
        self.port = free_port()
        endpoint = f"http://127.0.0.1:{self.port}"
        self.url = f"s3://key:se%2Fcret@files/site?endpoint_url={endpoint}"
        session = boto3.Session("key", "se/cret", region_name="us-east-1")
        self.files = session.resource("s3", endpoint_url=endpoint).Bucket("files")

    def start(self):
        self.server = ThreadedMotoServer("127.0.0.1", self.port, verbose=False)
        self.server.start()
        self.files.create()

    def stop(self):
        self.server.stop()
        self.server._server.server_close()

    def paths(self, folder):
        found = self.files.objects.filter(Prefix=f"site/{folder}/")
        return {each.key.removeprefix("site/") for each in found}

    def read(self, path):
        return self.files.Object(f"site/{path}").get()["Body"].read()


@contextmanager
def running(server):
    server.start()
    try:
        yield server
    finally:
        server.stop()


@contextmanager
def stopped(server):
    server.stop()
    try:
        yield
    finally:
        server.start()
