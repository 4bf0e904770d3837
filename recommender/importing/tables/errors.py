"""How a fault in a file is told to the person who has to fix it."""

from recommender.errors import Refused

SHOWN_LENGTH = 60


class BadFile(Refused):
    """The file cannot be read as it is. The message names the place, the cause and the fix."""


class LargeWorkbook(BadFile):
    """It may be sound, but is past a limit."""


def bad_line(line: int, cause: str, column: str | None = None) -> BadFile:
    place = f"Line {line}" if column is None else f"Line {line}, column {quoted(column)}"
    return BadFile(f"{place}: {cause.removesuffix('.')}.")


def quoted(text: str) -> str:
    """The file's own words, made short and safe to print."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:SHOWN_LENGTH])
    return f'"{shown}…"' if len(text) > SHOWN_LENGTH else f'"{shown}"'
