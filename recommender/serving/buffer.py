"""Writes that a page must never wait for: views, clicks and unread marks.

They gather in memory, and a thread writes them in batches. A crash loses the last moments of them,
and so does a database that stays locked until the buffer is full.
"""

import atexit
import logging
import threading
import time
from collections import defaultdict, deque
from collections.abc import Callable
from functools import cache
from typing import Any

from django.conf import settings
from django.db import OperationalError, close_old_connections, transaction

CAPACITY = 20_000
BATCH = 2000

log = logging.getLogger(__name__)

Write = Callable[[list[Any]], None]

_waiting: deque[tuple[Write, Any]] = deque(maxlen=CAPACITY)
_flushing = threading.Lock()


def put(write: Write, record: Any) -> None:
    """Soon, `write` is called in a transaction with this record and any others of its own."""
    _waiting.append((write, record))
    if settings.BUFFER_SECONDS is not None:
        _start_writer()


def flush() -> None:
    with _flushing:
        while _waiting:
            batches = defaultdict(list)
            for _ in range(min(BATCH, len(_waiting))):
                write, record = _waiting.popleft()
                batches[write].append(record)
            if not all([_try(write, records) for write, records in batches.items()]):  # noqa: C419
                return


def _try(write: Write, records: list[Any]) -> bool:
    """False if the database is busy, in which case the records wait for the next round."""
    try:
        with transaction.atomic():
            write(records)
    except OperationalError as error:
        log.warning("Putting off %d buffered writes: %s", len(records), error)
        _waiting.extendleft((write, record) for record in reversed(records))
        return False
    except Exception:
        log.exception("Dropped %d buffered writes", len(records))
    return True


@cache
def _start_writer() -> None:
    def keep_flushing() -> None:
        while True:
            time.sleep(settings.BUFFER_SECONDS or 1)
            if _waiting:
                close_old_connections()
                flush()

    threading.Thread(target=keep_flushing, name="buffer", daemon=True).start()
    atexit.register(flush)
