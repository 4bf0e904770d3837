"""Running a statement that the database itself stops in time."""

import time
from collections.abc import Sequence
from typing import Any

from django.db import DataError, OperationalError, connection, transaction
from django.utils.translation import gettext as _

from recommender.flexrecs.language import WorkflowError

SECONDS = 2.0
# SQLite looks at the clock after this many of its instructions.
_INSTRUCTIONS = 100_000


def fetch(sql: str, parameters: Sequence[Any]) -> list[tuple[Any, ...]]:
    end = time.monotonic() + SECONDS
    try:
        if connection.vendor == "sqlite":
            return _from_sqlite(sql, parameters, end)
        return _from_postgresql(sql, parameters)
    except DataError:
        raise WorkflowError(_("A number in this workflow grew out of range.")) from None
    except OperationalError as error:
        if time.monotonic() >= end:
            cause = _("The workflow was stopped after %g seconds. Narrow its first steps.")
            raise WorkflowError(cause % SECONDS) from None
        if any(words in str(error) for words in ("at most", "too many", "too large", "too deep")):
            raise WorkflowError(_("The workflow is too large for the database.")) from None
        raise


def _from_sqlite(sql: str, parameters: Sequence[Any], end: float) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        connection.connection.set_progress_handler(lambda: time.monotonic() > end, _INSTRUCTIONS)
        try:
            cursor.execute(sql, parameters)
            return cursor.fetchall()
        finally:
            connection.connection.set_progress_handler(None, 0)


def _from_postgresql(sql: str, parameters: Sequence[Any]) -> list[tuple[Any, ...]]:
    with transaction.atomic(), connection.cursor() as cursor:
        # Compiling a plan to machine code would take longer than running it.
        cursor.execute(f"SET LOCAL statement_timeout = {SECONDS * 1000:.0f}; SET LOCAL jit = off")
        cursor.execute(sql, parameters)
        rows = cursor.fetchall()
        # This undoes the settings, also inside a caller's transaction.
        transaction.set_rollback(True)
    return rows
