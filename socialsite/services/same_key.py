"""Keeps a process with another secret key out of the site's PostgreSQL database.

It would reject the others' sessions and tokens and, worse, import erased people again, because
their tombstones are digests under the key.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection as default_connection
from django.db.backends.signals import connection_created
from django.utils.crypto import salted_hmac

from socialsite import data_folder
from socialsite.models import KeyMark

log = logging.getLogger(__name__)


def require(connection: Any, **kwargs: Any) -> None:
    """Runs for each new connection, so it holds however the process was started."""
    if connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT to_regclass(%s)", [KeyMark._meta.db_table])
        if cursor.fetchone()[0] is None:
            return
    if KeyMark.objects.exclude(digest=_digest()).exists():
        connection.close()
        raise ImproperlyConfigured(
            "This is not the secret key that the database is used with. Set SOCIALSITE_SECRET_KEY "
            "to the site's key, which is in the file secret-key of its first data folder unless "
            "you chose it. To change keys on purpose, run: socialsite migrate --new-secret-key"
        )


def record(*, replace: bool) -> None:
    """Make this process's key the site's, if it has none yet."""
    if default_connection.vendor == "postgresql" and _has_table():
        keep = KeyMark.objects.update_or_create if replace else KeyMark.objects.get_or_create
        keep(pk=1, defaults={"digest": _digest()})
        require(default_connection)
    try:
        data_folder.share_key(settings.SECRET_KEY, settings.BUCKET)
    except ImproperlyConfigured as error:  # An outage must not keep the site from starting.
        log.warning("%s", error)


@contextmanager
def suspended() -> Iterator[None]:
    connection_created.disconnect(require)
    try:
        yield
    finally:
        connection_created.connect(require)


def _has_table() -> bool:
    return KeyMark._meta.db_table in default_connection.introspection.table_names()


def _digest() -> str:
    return salted_hmac("key mark", "", algorithm="sha256").hexdigest()
