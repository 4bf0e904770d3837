"""The embedded broker: kombu's SQLAlchemy transport, on a SQLite file in the data folder."""

import sqlite3
from typing import Any

from django.conf import settings
from filelock import FileLock
from kombu.transport import sqlalchemy
from sqlalchemy import Engine, QueuePool, create_engine
from sqlalchemy.exc import IntegrityError


def _connect() -> sqlite3.Connection:
    path = settings.DATA_DIR / "broker.sqlite3"
    connection = sqlite3.connect(path, timeout=20, check_same_thread=False)
    # A power cut may lose the last messages. Jobs are rows, and are sent again.
    connection.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL")
    return connection


class Channel(sqlalchemy.Channel):
    def _engine_from_config(self) -> Engine:
        return create_engine("sqlite://", creator=_connect, poolclass=QueuePool, max_overflow=-1)

    def _open(self) -> Any:
        """Of two processes that both find no tables, one would fail to create them."""
        with FileLock(settings.DATA_DIR / "broker.lock"):
            return super()._open()

    def _get_or_create(self, queue: str) -> Any:
        try:
            return super()._get_or_create(queue)
        except IntegrityError:  # another process has just created it
            self.session.rollback()
            return super()._get_or_create(queue)

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        """kombu only hides a delivered message, so its table would grow for ever."""
        message = super()._get(queue)
        try:
            self.session.query(self.message_cls).filter_by(visible=False).delete()
        finally:
            self.session.commit()
        return message


class Transport(sqlalchemy.Transport):
    Channel = Channel
    polling_interval = 0.1
