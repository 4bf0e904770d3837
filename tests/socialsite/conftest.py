import os
import shutil
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import pytest

import socialsite
from tests.socialsite.installation import Installation

OURS = ("SOCIALSITE_", "CELERY_", "DJANGO_", "DATABASE_URL", "EMAIL_URL", "XDG_DATA_HOME")


@contextmanager
def scratch_database(original):
    """On the PostgreSQL server that the suite runs on, if it does."""
    url = os.environ.get("DATABASE_URL", "")
    if not url.startswith("postgres"):
        yield {}
        return
    name = f"test_serve_{uuid4().hex}"
    with pytest.importorskip("psycopg").connect(url, autocommit=True) as connection:
        source = urlsplit(original.environment["DATABASE_URL"]).path[1:] if original else "DEFAULT"
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {source}")
        try:
            yield {"DATABASE_URL": urlsplit(url)._replace(path=name).geturl()}
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


def bare_environment(folder):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(OURS)}
    environment["PYTHONPATH"] = str(Path(socialsite.__file__).parent.parent)
    environment["XDG_DATA_HOME"] = str(folder / "home")
    return environment


@contextmanager
def installed(folder, original=None):
    """A new site, or a copy of one that is not running."""
    with scratch_database(original) as database:
        site = Installation(folder, bare_environment(folder) | database)
        if original:
            shutil.copytree(original.data, site.data)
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


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    """Only to be copied or read."""
    with installed(tmp_path_factory.mktemp("migrated")) as site:
        site.run("migrate")
        yield site


@pytest.fixture(scope="module")
def shared_migrated_site(tmp_path_factory, migrated):
    with installed(tmp_path_factory.mktemp("site"), migrated) as site:
        yield site


@pytest.fixture
def copy_of(tmp_path):
    with ExitStack() as stack:
        yield lambda original: stack.enter_context(installed(tmp_path, original))
