"""The folder that holds all of a site's state, and the secret key in it."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.files.storage import default_storage

from socialsite.environment import variable


def location() -> Path:
    """The default is per user, so that a command finds the same site from any directory."""
    default = Path(variable("XDG_DATA_HOME") or "~/.local/share") / "socialsite"
    return absolute(variable("SOCIALSITE_DATA_DIR") or default)


def absolute(path: str | Path) -> Path:
    return Path(os.path.expanduser(path)).resolve()  # noqa: PTH111  (Path's raises with no home)


def prepare(folder: Path, named_by: str = "SOCIALSITE_DATA_DIR") -> Path:
    """Create the folder, for its owner's eyes only, unless it is there."""
    advice = f"Set {named_by} to a folder that you can write to."
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise ImproperlyConfigured(f"Cannot keep data in {folder}: {cause}. {advice}") from None
    if not os.access(folder, os.R_OK | os.W_OK | os.X_OK):
        raise ImproperlyConfigured(f"Cannot write to {folder}. {advice}")
    return folder


def secret_key(folder: Path, bucket: dict[str, Any]) -> str:
    """The given one, or the folder's. A new folder takes that of the site's bucket."""
    if given := variable("SOCIALSITE_SECRET_KEY"):
        return given
    path = folder / "secret-key"
    try:
        if not path.exists():
            _keep_key(path, share_key(secrets.token_urlsafe(48), bucket))
        key = path.read_text(errors="replace").strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot use {path}: {error.strerror}. Correct that, or set SOCIALSITE_SECRET_KEY."
        ) from None
    if not key:
        raise ImproperlyConfigured(f"{path} is empty. Restore it, or delete it to get a new key.")
    return key


def adopt_key(key: str) -> None:
    """Make it this site's in place of the one that it generated, as when a backup is restored."""
    if key == settings.SECRET_KEY:
        return
    (settings.DATA_DIR / "secret-key").write_text(key + "\n")
    if settings.BUCKET:
        default_storage.delete("secret-key")
        share_key(key, settings.BUCKET)
    settings.SECRET_KEY = key


def share_key(key: str, bucket: dict[str, Any]) -> str:
    """Offer a generated key to the site's other machines. Returns the first that was offered."""
    if not bucket or variable("SOCIALSITE_SECRET_KEY"):
        return key
    from socialsite.services.bucket import agreed

    return agreed(bucket, "secret-key", key).strip()


def _keep_key(path: Path, key: str) -> None:
    """A link appears whole and never replaces, so processes that start together agree."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(key + "\n")
        draft.flush()
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            path.hardlink_to(draft.name)
