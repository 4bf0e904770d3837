"""This machine's copies of builds whose files are in remote storage.

A stored file never changes, so a copy cannot be out of date. Each appears whole or not at all,
so any number of processes can share the folder.
"""

import logging
import os
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import IO
from uuid import uuid4

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection

from recommender.models import Part

SWEEP_SECONDS = 30

log = logging.getLogger(__name__)


def copy_of(path: str) -> Path:
    """The file that is stored under this path, fetched now unless it is here."""
    copy = settings.COPIES_ROOT / path
    if not copy.exists():
        with default_storage.open(path) as stored, writing(path) as draft:
            shutil.copyfileobj(stored, draft, 2**20)
    os.utime(copy.parent)
    keep_sweeping()
    return copy


@contextmanager
def writing(path: str) -> Iterator[IO[bytes]]:
    copy = settings.COPIES_ROOT / path
    copy.parent.mkdir(parents=True, exist_ok=True)
    draft = copy.with_name(f"{uuid4().hex}.draft")
    try:
        with draft.open("w+b") as file:
            yield file
        draft.replace(copy)
    finally:
        draft.unlink(missing_ok=True)


def sweep() -> None:
    """Remove the copies of pruned parts, and then those unused for longest, down to the limit."""
    # Listed first, so that a part that starts meanwhile is not taken for a pruned one.
    folders = list(settings.COPIES_ROOT.glob("builds/*"))
    if not folders:
        return
    in_use = Part.objects.filter(state__in=Part.IN_USE).values_list("folder", flat=True)
    wanted, kept = {folder.hex for folder in in_use}, []
    for folder in folders:
        with suppress(FileNotFoundError):  # another process is sweeping too
            if folder.name in wanted:
                size = sum(file.stat().st_size for file in folder.iterdir())
                kept.append((folder.stat().st_mtime, size, folder))
            else:
                shutil.rmtree(folder, ignore_errors=True)
    room = settings.COPIES_MB * 2**20
    for used, size, folder in sorted(kept, reverse=True):
        room -= size
        # One that is being fetched or opened stays, even if it is larger than the limit.
        if room < 0 and used < time.time() - SWEEP_SECONDS:
            shutil.rmtree(folder, ignore_errors=True)


@cache
def keep_sweeping() -> None:
    """By the clock, so that what has been erased also leaves a machine that nobody visits."""

    def forever() -> None:
        while True:
            time.sleep(SWEEP_SECONDS)
            try:
                sweep()
            except Exception:
                log.exception("Could not sweep %s", settings.COPIES_ROOT)
            finally:
                connection.close()

    threading.Thread(target=forever, name="copies", daemon=True).start()
