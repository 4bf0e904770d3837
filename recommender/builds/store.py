"""A part's arrays, as `.npy` files in Django's storage."""

import io
from collections.abc import Mapping
from contextlib import suppress

import numpy as np
from django.core.files import File
from django.core.files.storage import default_storage

from recommender.models import Part

Arrays = Mapping[str, np.ndarray]


def save(part: Part, prefix: str, arrays: Arrays) -> dict[str, str]:
    """Write the arrays and return their paths. `prefix` keeps one attempt's from another's."""
    paths = {}
    for name, array in arrays.items():
        content = io.BytesIO()
        np.save(content, array, allow_pickle=False)
        paths[name] = default_storage.save(f"{_folder(part)}/{prefix}-{name}.npy", File(content))
    return paths


def load(paths: Mapping[str, str]) -> Arrays:
    """Map the arrays into memory, read-only, so that processes share one copy."""
    return {
        name: np.asarray(np.load(default_storage.path(path), mmap_mode="r"))
        for name, path in paths.items()
    }


def delete(part: Part) -> None:
    """Remove the part's folder, with whatever its interrupted attempts left there."""
    with suppress(FileNotFoundError):
        for name in default_storage.listdir(_folder(part))[1]:
            default_storage.delete(f"{_folder(part)}/{name}")
        default_storage.delete(_folder(part))


def _folder(part: Part) -> str:
    return f"builds/{part.folder.hex}"
