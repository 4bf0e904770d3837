"""A part's arrays, as `.npy` files in Django's storage."""

import io
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from django.core.files import File
from django.core.files.storage import default_storage

from recommender.models import Part

Arrays = Mapping[str, np.ndarray]
T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Published:
    """A part, opened. Its own later steps see it this way too."""

    build: int
    arrays: Arrays
    details: dict[str, Any]
    derived: dict[Hashable, Any] = field(default_factory=dict)


def per_part(make: Callable[..., T]) -> Callable[..., T]:
    """Keep what `make(part, …)` returns for just as long as the part is open."""

    @wraps(make)
    def kept(part: Published, *arguments: Hashable) -> T:
        key = (make, *arguments)
        if key not in part.derived:
            part.derived[key] = make(part, *arguments)
        return part.derived[key]

    return kept


def save(part: Part, prefix: str, arrays: Arrays) -> dict[str, str]:
    """Write the arrays and return their paths. `prefix` keeps one attempt's from another's."""
    paths = {}
    for name, array in arrays.items():
        content = io.BytesIO()
        np.save(content, array, allow_pickle=False)
        paths[name] = default_storage.save(f"{_folder(part)}/{prefix}-{name}.npy", File(content))
    return paths


def load(part: Part) -> Published:
    """Map the arrays into memory, read-only, so that processes share one copy."""
    arrays = {name: _read(default_storage.path(path)) for name, path in part.files.items()}
    return Published(part.build_id, arrays, part.details)


def _read(path: str) -> np.ndarray:
    # Each map holds a file open, and most of a part's arrays are too small to be worth one.
    return np.asarray(np.load(path, mmap_mode="r" if Path(path).stat().st_size > 2**20 else None))


def delete(part: Part) -> None:
    """Remove the part's folder, with whatever its interrupted attempts left there."""
    with suppress(FileNotFoundError):
        for name in default_storage.listdir(_folder(part))[1]:
            default_storage.delete(f"{_folder(part)}/{name}")
        default_storage.delete(_folder(part))


def _folder(part: Part) -> str:
    return f"builds/{part.folder.hex}"
