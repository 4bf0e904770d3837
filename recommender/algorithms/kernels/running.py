"""How kernels are compiled, and how their work is shared among threads."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

import numba
from numba.extending import register_jitable

from .. import checks

Part = TypeVar("Part")

# Kernels allocate nothing, so they can do without numba's atomic counting of array references.
OPTIONS = {"error_model": "numpy", "_nrt": False}

step = register_jitable(**OPTIONS)
"""Marks a function that kernels call."""


def kernel(function: Callable[..., Any]) -> Any:
    """Compile on first call, to run without the GIL."""
    compiled = numba.njit(nogil=True, no_cfunc_wrapper=True, **OPTIONS)(function)
    with suppress(RuntimeError):  # no folder is writable: compile in each process instead
        compiled.enable_caching()
    return compiled


def thread_count(threads: int | None) -> int:
    """As asked; or else the cores that this process may use, which NUMBA_NUM_THREADS overrides."""
    if threads is None:
        return numba.config.NUMBA_NUM_THREADS
    return checks.whole("threads", threads, least=1)


def run_all(job: Callable[[Part], object], parts: Iterable[Part], threads: int) -> None:
    parts = list(parts)
    if min(threads, len(parts)) <= 1:
        for part in parts:
            job(part)
        return
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(job, parts))
