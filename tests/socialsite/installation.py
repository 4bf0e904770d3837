"""A site as its operator has it: a data folder, the real command, and the processes it starts."""

import json
import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPMessage
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit

import psutil
import pytest

COMMAND = [sys.executable, "-c", "from socialsite.cli import main; main()"]
PATIENCE_SECONDS = 180


def until(condition, pause=0.05):
    """Wait for a true value, and return it."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := condition()):
        if time.monotonic() > deadline:
            pytest.fail("It never happened.")
        time.sleep(pause)
    return found


def living(processes):
    found = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                found.append(process)
    return found


class Installation:
    def __init__(self, folder, environment):
        self.folder = folder
        self.data = folder / "data"
        self.cwd = folder / "cwd"
        self.cwd.mkdir()
        self.environment = {**environment, "SOCIALSITE_DATA_DIR": str(self.data)}
        self.servers = []

    def attempt(self, *arguments, **variables):
        return subprocess.run(
            [*COMMAND, *map(str, arguments)],
            env=self.environment | variables,
            cwd=self.cwd,
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
        )

    def run(self, *arguments, **variables):
        done = self.attempt(*arguments, **variables)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def refusal(self, *arguments, **variables):
        """The one line that the command fails with."""
        done = self.attempt(*arguments, **variables)
        assert done.returncode != 0
        assert len(done.stderr.splitlines()) == 1, done.stderr
        return done.stderr

    def import_memberships(self, pairs):
        file = self.folder / "memberships.csv"
        file.write_text("user,item\n" + "".join(f"{user},{item}\n" for user, item in pairs))
        self.run("import_file", "memberships", file)

    def rows(self, sql):
        if url := self.environment.get("DATABASE_URL"):
            connection = pytest.importorskip("psycopg").connect(url, autocommit=True)
        else:
            connection = sqlite3.connect(self.data / "site.sqlite3", timeout=20)
        with closing(connection):
            cursor = connection.execute(sql)
            return cursor.fetchall() if cursor.description else []

    def launch(self, command="serve", *arguments, **variables):
        server = Server(self, [command, "--port", "0", *arguments], variables)
        self.servers.append(server)
        return server

    def start(self, *arguments, **variables):
        server = self.launch(*arguments, **variables)
        server.wait_until_ready()
        return server


class Server:
    def __init__(self, site, arguments, variables):
        self._out = site.folder / f"{len(site.servers)}.out"
        self._err = self._out.with_suffix(".err")
        with self._out.open("w") as out, self._err.open("w") as err:
            self.process = psutil.Popen(
                [*COMMAND, *arguments],
                env=site.environment | variables,
                cwd=site.cwd,
                stdout=out,
                stderr=err,
            )

    @property
    def output(self):
        return self._out.read_text()

    @property
    def errors(self):
        return self._err.read_text()

    def wait_until_ready(self):
        until(lambda: "Ctrl-C" in self.output or self.process.poll() is not None)
        assert self.process.poll() is None, self.errors

    @property
    def port(self):
        return int(re.search(r"http://127\.0\.0\.1:(\d+)", self.output)[1])

    def family(self):
        return living(self.process.children(recursive=True))

    def child(self, word):
        """The supervised process with this word on its command line, if it is alive."""
        for child in living(self.process.children()):
            with suppress(psutil.NoSuchProcess):
                if word in child.cmdline():
                    return child
        return None

    def get(self, path, **headers):
        return Visitor(self, **headers).request("GET", path)

    def related(self, item):
        """The build that answers, and the neighbours that it computed."""
        response = self.get(f"/api/v1/catalogues/communities/related/?item={item}")
        assert response.status == 200, self.errors
        grid = json.loads(response.text)
        cards = [card for card in grid["results"] if card["source"] == "computed"]
        return grid["build"], [card["item"] for card in cards]

    def end(self):
        if self.process.poll() is None:
            for process in [*self.family(), self.process]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            self.process.wait()


@dataclass
class Response:
    status: int
    headers: HTTPMessage
    text: str


class Visitor:
    """Keeps cookies, and sends the headers that a proxy would. Follows no redirect."""

    def __init__(self, server, **headers):
        self.port = server.port
        self.headers = {name.replace("_", "-"): value for name, value in headers.items()}
        self.cookies = SimpleCookie()

    def request(self, method, url, form=None):
        path = urlsplit(url)._replace(scheme="", netloc="").geturl()
        cookies = "; ".join(f"{name}={each.coded_value}" for name, each in self.cookies.items())
        headers = {"Cookie": cookies, **self.headers}
        if form:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request(method, path, form and urlencode(form), headers)
            response = connection.getresponse()
            for cookie in response.headers.get_all("Set-Cookie", []):
                self.cookies.load(cookie)
            return Response(response.status, response.headers, response.read().decode())

    def submit(self, page, action=None, **fields):
        """Open a page, and send a form with the token that it holds."""
        text = self.request("GET", page).text
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', text)[1]
        return self.request("POST", action or page, {"csrfmiddlewaretoken": token, **fields})
