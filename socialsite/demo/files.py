"""Generated rows enter the site as anyone's do: as a file, through the import."""

import io
from collections.abc import Iterable, Sequence
from typing import Any

from recommender.importing.actions import import_file
from recommender.importing.tables import write_csv


def import_rows(
    catalogue: str, kind: str, header: Sequence[str], rows: Iterable[Sequence[Any]]
) -> None:
    text = io.StringIO()
    write_csv(text, header, rows)
    import_file(catalogue, kind, text.getvalue().encode())
