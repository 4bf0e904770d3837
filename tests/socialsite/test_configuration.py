import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured

from socialsite import data_folder, environment


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        ("", ""),
        (" HTTPS://Social.Example.org:443/ ", "https://social.example.org"),
        ("http://intranet:8000", "http://intranet:8000"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
        ("http://[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_the_public_address_is_written_as_a_browser_would(monkeypatch, given, origin):
    monkeypatch.setenv("SOCIALSITE_URL", given)
    assert environment.site_url() == origin


@pytest.mark.parametrize(
    "given",
    ["example.org", "ftp://a.org", "https://", "https://a.org/b", "http://a:x", "http://*", "//["],
)
def test_an_unusable_public_address_is_refused(monkeypatch, given):
    monkeypatch.setenv("SOCIALSITE_URL", given)
    with pytest.raises(ImproperlyConfigured, match="SOCIALSITE_URL"):
        environment.site_url()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SOCIALSITE_URL", "social.example.org"),
        ("SOCIALSITE_DATA_DIR", __file__),
        ("SOCIALSITE_REBUILD_SECONDS", "soon"),
        ("SOCIALSITE_LEASE_SECONDS", "0"),
        ("DATABASE_URL", "nonsense"),
        ("DATABASE_URL", "postgres://ada:hunter2@localhost:port/site"),
        ("CELERY_BROKER_URL", "localhost"),
        ("EMAIL_URL", "ada:hunter2@mail.example.org"),
    ],
)
def test_a_bad_variable_gets_one_line_that_names_it(site, name, value):
    message = site.refusal("migrate", **{name: value})
    assert name in message
    assert "hunter2" not in message


def test_a_service_that_is_down_gets_a_plain_message(site):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        where = f"127.0.0.1:{closed.getsockname()[1]}"
        serve = ["serve", "--port", 0]
        errors = site.attempt(*serve, DATABASE_URL=f"postgres://{where}/site").stderr
        assert "The database cannot be used" in errors
        assert "Traceback" not in errors
        assert "CELERY_BROKER_URL" in site.refusal(*serve, CELERY_BROKER_URL=f"redis://{where}")


def test_help_creates_nothing(site):
    assert "serve" in site.run("--help", SOCIALSITE_DATA_DIR="")
    assert "--port" in site.run("demo", "--help", SOCIALSITE_DATA_DIR="")
    assert list(site.folder.rglob("*")) == [site.cwd]


def test_data_goes_to_the_users_own_folder_by_default(site):
    site.run("check", SOCIALSITE_DATA_DIR="")
    assert (site.folder / "home/socialsite/secret-key").exists()
    assert not list(site.cwd.iterdir())


def test_commands_start_without_the_heavy_libraries(site):
    code = "import sys; print({'celery', 'numba', 'sklearn'} & set(sys.modules))"
    assert site.run("shell", "--no-imports", "-c", code) == "set()\n"


def test_the_web_process_runs_one_blas_thread(site):
    code = (
        "import socialsite.wsgi, numpy, threadpoolctl;"
        "print({pool['num_threads'] for pool in threadpoolctl.threadpool_info()} <= {1})"
    )
    environment = site.environment | {"OPENBLAS_NUM_THREADS": "2"}
    assert subprocess.check_output([sys.executable, "-c", code], env=environment) == b"True\n"


def test_everyone_who_starts_at_once_gets_the_same_private_key(tmp_path, monkeypatch):
    monkeypatch.delenv("SOCIALSITE_SECRET_KEY", raising=False)
    with ThreadPoolExecutor(16) as pool:
        [key] = set(pool.map(data_folder.secret_key, [tmp_path] * 16, [{}] * 16))
    [file] = tmp_path.iterdir()
    assert file.stat().st_mode & 0o777 == 0o600
    assert len(key) >= 50
    assert data_folder.secret_key(data_folder.prepare(tmp_path / "another site"), {}) != key


def test_a_key_from_the_environment_is_not_written_down(tmp_path, monkeypatch):
    monkeypatch.setenv("SOCIALSITE_SECRET_KEY", "from the vault")
    assert data_folder.secret_key(tmp_path, {}) == "from the vault"
    assert not list(tmp_path.iterdir())
