"""What delimited text and workbooks have in common."""

from collections.abc import Iterator
from typing import Protocol


class BrokenRecord(Exception):
    """The next record cannot be split into cells. The message is the cause."""


class Sheet(Protocol):
    """Records of text cells, counted from 0, blank ones included."""

    @property
    def delimiter(self) -> str | None:
        """None in a workbook."""

    @property
    def height(self) -> int:
        """Its lines, of which a record may take several."""

    def top(self) -> list[list[str]]:
        """The first records, among which the header is looked for."""

    def records(self, start: int) -> Iterator[list[str]]: ...

    def line(self, record: int) -> int: ...
