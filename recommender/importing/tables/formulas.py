"""Keeping a spreadsheet from running exported text, in a way that the reader can undo.

Text that starts like a formula gains an apostrophe. So does such text behind apostrophes of its
own, or it could not be told from text that had gained one.
"""

import re

FORMULA = re.compile(r"(?![+-](?:[0-9]++\.?[0-9]*+|\.[0-9]+)(?:[eE][+-]?[0-9]+)?\Z)'*[=+\-@\t\r]")
# Programs that export for Excel write ="007" to keep the zeros.
TEXT_FORMULA = re.compile(r'="([^"]*)"')


def neutralise(text: str) -> str:
    return "'" + text if FORMULA.match(text) else text


def restore(cell: str) -> str:
    if cell.startswith("'") and FORMULA.match(cell, 1):
        return cell[1:]
    wrapped = TEXT_FORMULA.fullmatch(cell)
    return wrapped[1] if wrapped else cell


def restore_all(cells: list[str]) -> list[str]:
    joined = "".join(cells)
    return list(map(restore, cells)) if "'" in joined or '="' in joined else cells
