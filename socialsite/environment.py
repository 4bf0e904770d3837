"""Turns environment variables into settings. A bad value gets a message that names it."""

import math
import os
import re
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

EMBEDDED_BROKER = "embedded://"
SQLITE = "django.db.backends.sqlite3"
POSTGRESQL = "django.db.backends.postgresql"


def variable(name: str) -> str:
    """An empty variable counts as unset, because that is how service files switch one off."""
    return os.environ.get(name, "").strip()


def number(name: str, default: float, least: float = 0) -> float:
    try:
        value = float(variable(name) or default)
    except ValueError:
        value = math.nan
    if not least <= value < math.inf:
        raise ImproperlyConfigured(f"{name} must be a number from {least} up, such as {default}.")
    return value


def choice(name: str, *options: str) -> str:
    """The first option is the default."""
    if (value := variable(name).lower() or options[0]) not in options:
        raise ImproperlyConfigured(f"{name} must be one of: {', '.join(options)}.")
    return value


def site_url() -> str:
    """SOCIALSITE_URL as a browser writes an origin, or "" when it is unset."""
    given = variable("SOCIALSITE_URL")
    if not given:
        return ""
    mistake = ImproperlyConfigured(
        f"SOCIALSITE_URL is {given!r}. It must be http:// or https:// and a host, with no path, "
        "such as https://social.example.org."
    )
    try:
        url = urlsplit(given)
        host, port = (url.hostname or "").encode("idna").decode().rstrip("."), url.port
    except ValueError:
        raise mistake from None
    usual_port = {"http": 80, "https": 443}.get(url.scheme)
    extras = url.path.strip("/") or url.query or url.fragment or "@" in url.netloc
    if not usual_port or extras or not re.fullmatch(r"[a-z0-9.:-]+", host):
        raise mistake
    return f"{url.scheme}://{bracketed(host)}" + ("" if port in (None, usual_port) else f":{port}")


def allowed_hosts(url: str) -> list[str]:
    names = ["localhost", "127.0.0.1", "::1", urlsplit(url).hostname or ""]
    names += variable("SOCIALSITE_HOSTS").split(",")
    return [bracketed(name.strip(" []")) for name in names if name.strip()]


def bracketed(host: str) -> str:
    """The host as it stands in a URL."""
    return f"[{host}]" if ":" in host else host


def database(data_dir: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": SQLITE, "NAME": data_dir / "site.sqlite3"}
    if url := variable("DATABASE_URL"):
        config = _parse_database(url)
    config["CONN_MAX_AGE"] = 600
    if config["ENGINE"] == SQLITE:
        # IMMEDIATE makes a writer wait its turn. By default it fails with "database is locked".
        config["OPTIONS"] = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # The usual pages together have more than the default 128, and each is slow to plan.
            "cached_statements": 256,
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA cache_size=-65536; PRAGMA temp_store=MEMORY"
            ),
        }
    else:
        require("psycopg", extra="postgres", wanted_by="DATABASE_URL")
        config["CONN_HEALTH_CHECKS"] = True
        config.setdefault("OPTIONS", {}).setdefault("connect_timeout", 10)
    return config


def broker_url() -> str:
    url = variable("CELERY_BROKER_URL") or EMBEDDED_BROKER
    if "://" not in url:
        raise ImproperlyConfigured("CELERY_BROKER_URL must look like redis://HOST:6379/0.")
    if url.startswith("redis"):
        require("redis", extra="redis", wanted_by="CELERY_BROKER_URL")
    return url


def _parse_database(url: str) -> dict[str, Any]:
    # The message leaves the URL out, because it may hold a password.
    mistake = ImproperlyConfigured(
        "DATABASE_URL must look like postgres://USER:PASSWORD@HOST:5432/NAME or sqlite:////PATH."
    )
    if environ.Env.DB_SCHEMES.get(url.partition("://")[0]) not in (SQLITE, POSTGRESQL):
        raise mistake
    try:
        config: dict[str, Any] = environ.Env.db_url_config(url)
    except ValueError:
        raise mistake from None
    if config.get("NAME") in (None, "", ":memory:"):
        raise mistake
    return config


def require(module: str, extra: str, wanted_by: str) -> None:
    if find_spec(module) is None:
        raise ImproperlyConfigured(
            f"{wanted_by} needs the {module} package. In the project's folder, run: "
            f".venv/bin/pip install -c constraints.txt -e '.[{extra}]'"
        )
