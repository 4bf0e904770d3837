"""What the demo has generated so far, and how to sign in to it."""

import json
import tempfile
from dataclasses import asdict, dataclass, field
from pathlib import Path

from django.conf import settings

from socialsite.demo.folder import RECORD


@dataclass
class Record:
    done: list[str] = field(default_factory=list)
    built: bool = False
    # By username: the password, and a few words on whose account it is.
    sign_ins: dict[str, tuple[str, str]] = field(default_factory=dict)

    @classmethod
    def load(cls) -> "Record":
        return cls(**json.loads((settings.DATA_DIR / RECORD).read_text() or "{}"))

    def save(self) -> None:
        """Replace the file whole. Only its owner can read it."""
        with tempfile.NamedTemporaryFile("w", dir=settings.DATA_DIR, delete=False) as draft:
            json.dump(asdict(self), draft, indent=2)
        Path(draft.name).replace(settings.DATA_DIR / RECORD)
