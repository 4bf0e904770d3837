"""Pages of a list that is too long to count on every request."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Protocol

from django.http import HttpRequest

MAX_PAGE = 1_000_000


class Sliceable(Protocol):
    def __getitem__(self, part: slice, /) -> Iterable[Any]: ...


class Found:
    """A search, taking a limit and an offset, that is run when a page is sliced from it."""

    def __init__(self, find: Callable[[int, int], Iterable[Any]]) -> None:
        self.find = find

    def __getitem__(self, part: slice) -> Iterable[Any]:
        return self.find(part.stop - part.start, part.start)


class UncountedPage:
    """What components/pager.html needs of a Django Page, from one query."""

    def __init__(self, request: HttpRequest, rows: Sliceable, size: int) -> None:
        asked = request.GET.get("page", "")
        self.number = min(int(asked[:9]), MAX_PAGE) or 1 if asked.isdecimal() else 1
        found = list(rows[(self.number - 1) * size : self.number * size + 1])
        self.object_list = found[:size]
        self.has_previous, self.has_next = self.number > 1, len(found) > size
        self.has_other_pages = self.has_previous or self.has_next
        self.previous_page_number, self.next_page_number = self.number - 1, self.number + 1

    def __iter__(self) -> Iterator[Any]:
        return iter(self.object_list)

    def __len__(self) -> int:
        return len(self.object_list)
