"""Small tables as files."""

from collections.abc import Iterable, Sequence
from typing import Any, TextIO, cast

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from recommender.importing.tables import write_csv


def csv_file(name: str, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> HttpResponse:
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = str(content_disposition_header(True, name))
    write_csv(cast(TextIO, response), header, rows)
    return response
