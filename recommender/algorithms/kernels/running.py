"""How kernels are compiled, and how their work is shared among threads.

Kernels index with unsigned integers where it matters, which spares numba's test for a negative one.
"""

import zlib
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import numba
import numpy as np
from numba.extending import register_jitable

from .. import checks

Part = TypeVar("Part")
Result = TypeVar("Result")

CACHE_LINE = 64
# Kernels allocate nothing, so they can do without numba's atomic counting of array references.
# Inlining spares passing tuples of arrays, and lets a loop that calls a step be vectorised.
OPTIONS: Any = {
    "forceinline": True,
    "error_model": "numpy",
    "_nrt": False,
    "no_cfunc_wrapper": True,
}
_HERE = Path(__file__).parent
# The kernels, and the modules whose formulas and constants are compiled into them.
SOURCES = sorted(_HERE.glob("*.py")) + [
    _HERE.parent / f"{name}.py" for name in ("layout", "measures", "neighbours")
]
VERSION = zlib.crc32(b"".join(source.read_bytes() for source in SOURCES))

step: Any = register_jitable(**OPTIONS)
"""Marks a function that kernels call."""


def kernel(function: Callable[..., Any]) -> Any:
    """Compile on first call, to run without the GIL, and keep the result on disk."""
    # numba's cache goes by name, and would not notice a change to a step in another file.
    function.__qualname__ += f"_{VERSION:08x}"
    compiled = numba.njit(nogil=True, **OPTIONS)(function)
    with suppress(RuntimeError):  # no folder is writable: compile in each process instead
        compiled.enable_caching()
    return compiled


def aligned_zeros(length: int, dtype: type[np.generic]) -> np.ndarray:
    """Starts on a cache line, so that no block of lanes straddles one more than it must."""
    size = length * np.dtype(dtype).itemsize
    memory = np.zeros(size + CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % CACHE_LINE
    return memory[start : start + size].view(dtype)


def thread_count(threads: int | None) -> int:
    """As asked; or else the cores that this process may use, which NUMBA_NUM_THREADS overrides."""
    if threads is None:
        return numba.config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]
    return checks.whole("threads", threads, least=1)


def run_all(job: Callable[[Part], object], parts: Iterable[Part]) -> None:
    """Each part on a thread of its own, the first on this one."""
    first, *others = parts
    with ThreadPoolExecutor(max(len(others), 1)) as pool:
        results = pool.map(job, others)
        job(first)
        list(results)


def share_out(job: Callable[[Part], Result], parts: Sequence[Part]) -> list[Result]:
    """The results in order, each part having gone to whichever thread was free."""
    threads = min(thread_count(None), len(parts))
    if threads <= 1:
        return [job(part) for part in parts]
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(job, parts))
