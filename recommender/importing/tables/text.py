"""From a file's bytes, or from what was pasted, to the text that its writer meant."""

import re

from .errors import BadFile

FENCE = "```"
# Where a web page or a word processor puts no-break spaces, and YAML needs plain ones.
YAML_SPACING = re.compile(r"^[ \xa0]+|(?<=[:,-])\xa0", re.MULTILINE)


def decoded(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # With no sample to judge by, the first encoding that fits wins. Given one, the library takes
    # some UTF-8 files for Windows-1252. Nor may a cell that reads "charset=" choose for the file.
    encodings = ["utf_8", "utf_16", "cp1252"]
    match = from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=encodings, preemptive_behaviour=False
    ).best()
    if match is None:
        raise BadFile(
            "The file is not a workbook, nor text in UTF-8, UTF-16 or Windows-1252. "
            "Save it as UTF-8."
        )
    return str(match).removeprefix("\ufeff")


def unfenced(text: str) -> str:
    """Without the marks around a Markdown code block. Lines keep their numbers."""
    if not text.startswith(FENCE):
        return text
    return re.sub(r"\A[^\r\n]*", "", text).rstrip().removesuffix(FENCE)


def as_yaml(text: str) -> str:
    """YAML or JSON as it was pasted, made fit for a YAML parser."""
    text = YAML_SPACING.sub(lambda found: " " * len(found[0]), unfenced(text))
    # JSON may be indented with tabs, which YAML forbids.
    return text.replace("\t", " ") if text.lstrip().startswith(("{", "[")) else text


def paired(scalar: str) -> str:
    """JSON writes an emoji as two escapes, which a YAML parser leaves as two halves."""
    return scalar.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
