"""Finds course codes in prose."""

import re


def codes_named(text: str) -> list[str]:
    return [" ".join(m) for m in re.findall(r"\b([A-Z]{2,})[ -]?(\d{3,5})\b", text)]
