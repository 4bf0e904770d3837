"""Importing makes many objects that stay for good, and that the collector need never look at."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def for_good() -> Iterator[None]:
    """Spares the passes during a start, and a long pause in some later request."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
