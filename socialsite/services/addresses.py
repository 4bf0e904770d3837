"""Turns the addresses of the bucket and of Redis into settings."""

from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured

from socialsite.environment import require, variable


def bucket() -> dict[str, Any]:
    """django-storages' options from SOCIALSITE_STORAGE_URL, or none."""
    if not (given := variable("SOCIALSITE_STORAGE_URL")):
        return {}
    # The message leaves the URL out, because it may hold a secret.
    mistake = ImproperlyConfigured(
        "SOCIALSITE_STORAGE_URL must look like s3://KEY:SECRET@BUCKET/FOLDER, with any “/” in the "
        "secret written as %2F. After it may come ?endpoint_url=https://HOST&region=NAME."
    )
    try:
        url = urlsplit(given)
        query = dict(parse_qsl(url.query, strict_parsing=True))
        endpoint, region = query.pop("endpoint_url", None), query.pop("region", None)
        if url.port or (endpoint and urlsplit(endpoint).scheme not in ("http", "https")):
            raise mistake
    except ValueError:
        raise mistake from None
    if url.scheme != "s3" or not url.hostname or query or "@" in url.path:
        raise mistake
    key = unquote(url.username or "") or variable("AWS_ACCESS_KEY_ID")
    secret = unquote(url.password or "") or variable("AWS_SECRET_ACCESS_KEY")
    if not key or not secret:
        raise ImproperlyConfigured(
            "SOCIALSITE_STORAGE_URL needs a key and its secret: as s3://KEY:SECRET@BUCKET, "
            "or in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY."
        )
    require("storages", extra="s3", wanted_by="SOCIALSITE_STORAGE_URL")
    return {
        "bucket_name": url.hostname,
        "location": unquote(url.path).strip("/"),
        "access_key": key,
        "secret_key": secret,
        "security_token": None if url.username else variable("AWS_SESSION_TOKEN") or None,
        "endpoint_url": endpoint,
        "region_name": region,
    }


def caches_in_redis(broker_url: str, caches: dict[str, Any]) -> dict[str, Any]:
    """Each of the caches in the broker's Redis, if the broker is one."""
    if not broker_url.startswith(("redis://", "rediss://")):
        return {}
    return {
        name: {
            "BACKEND": "socialsite.services.cache.RedisOrMemoryCache",
            "LOCATION": [broker_url],
            "KEY_PREFIX": name,
            "OPTIONS": {"socket_connect_timeout": 0.5, "socket_timeout": 0.5},
        }
        for name in caches
    }
