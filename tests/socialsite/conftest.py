import os
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import pytest

import socialsite
from tests.socialsite.installation import Installation

OURS = ("SOCIALSITE_", "CELERY_", "DJANGO_", "DATABASE_URL", "EMAIL_URL", "XDG_DATA_HOME")


@contextmanager
def scratch_database():
    """On the PostgreSQL server that the suite runs on, if it does."""
    url = os.environ.get("DATABASE_URL", "")
    if not url.startswith("postgres"):
        yield {}
        return
    name = f"test_serve_{uuid4().hex}"
    with pytest.importorskip("psycopg").connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield {"DATABASE_URL": urlsplit(url)._replace(path=name).geturl()}
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def installed(folder):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(OURS)}
    environment["PYTHONPATH"] = str(Path(socialsite.__file__).parent.parent)
    environment["XDG_DATA_HOME"] = str(folder / "home")
    with scratch_database() as database:
        site = Installation(folder, environment | database)
        try:
            yield site
        finally:
            for server in site.servers:
                server.end()


@pytest.fixture
def site(tmp_path):
    with installed(tmp_path) as site:
        yield site


@pytest.fixture(scope="module")
def shared_site(tmp_path_factory):
    with installed(tmp_path_factory.mktemp("site")) as site:
        yield site
