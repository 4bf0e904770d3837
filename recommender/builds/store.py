"""A part's arrays, as `.npy` files in Django's storage."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar
from uuid import uuid4

import numpy as np
from django.core.files import File
from django.core.files.storage import FileSystemStorage, default_storage

from recommender.builds import copies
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


def is_local() -> bool:
    return isinstance(default_storage, FileSystemStorage)


def save(part: Part, arrays: Arrays) -> dict[str, str]:
    """Write the arrays and return their paths, which no other attempt can have."""
    prefix = f"{_folder(part)}/{uuid4().hex[:12]}"
    paths = {name: f"{prefix}-{name}.npy" for name in arrays}
    for name, path in paths.items():
        if is_local():
            Path(default_storage.path(_folder(part))).mkdir(parents=True, exist_ok=True)
            np.save(default_storage.path(path), arrays[name], allow_pickle=False)
        else:
            with copies.writing(path) as file:
                np.save(file, arrays[name], allow_pickle=False)
                default_storage.save(path, File(file))
    return paths


def load(part: Part) -> Published:
    """Map the arrays into memory, read-only, so that processes share one copy."""
    return Published(part.build_id, dict(_OnDemand(part.files)), part.details)


def so_far(part: Part) -> Published:
    """For a step, which seldom needs all that the others have written."""
    return Published(part.build_id, _OnDemand(part.files), part.details)


def is_intact(part: Part) -> bool:
    """Whether its files open or, if they would have to be fetched, are still there."""
    if not is_local():
        names = default_storage.listdir(_folder(part))[1]
        return {Path(path).name for path in part.files.values()} <= set(names)
    try:
        load(part)
    except (OSError, ValueError, EOFError):
        return False
    return True


class _OnDemand(Mapping[str, np.ndarray]):
    def __init__(self, files: Mapping[str, str]) -> None:
        self._files = files
        self._read: dict[str, np.ndarray] = {}

    def __getitem__(self, name: str) -> np.ndarray:
        if name not in self._read:
            self._read[name] = _read(self._files[name])
        return self._read[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._files)

    def __len__(self) -> int:
        return len(self._files)


def _read(path: str) -> np.ndarray:
    file = Path(default_storage.path(path)) if is_local() else copies.copy_of(path)
    try:
        # Each map holds a file open, and most of a part's arrays are too small to be worth one.
        return np.asarray(np.load(file, mmap_mode="r" if file.stat().st_size > 2**20 else None))
    except (ValueError, EOFError):
        if not is_local():  # A power cut can leave a copy short. The next try fetches it again.
            file.unlink(missing_ok=True)
        raise


def delete(part: Part) -> None:
    """Remove the part's folder, with whatever its interrupted attempts left there."""
    with suppress(FileNotFoundError):
        for name in default_storage.listdir(_folder(part))[1]:
            default_storage.delete(f"{_folder(part)}/{name}")
        default_storage.delete(_folder(part))


def _folder(part: Part) -> str:
    return f"builds/{part.folder.hex}"
