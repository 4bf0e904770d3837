"""One reader for CSV, TSV and xlsx files as people save them, and the CSV writer it undoes."""

from . import cells
from .errors import BadFile
from .limits import MAX_FILE_BYTES
from .reader import read_table
from .table import Column, Field, Table
from .writer import write_csv

__all__ = [
    "MAX_FILE_BYTES",
    "BadFile",
    "Column",
    "Field",
    "Table",
    "cells",
    "read_table",
    "write_csv",
]
