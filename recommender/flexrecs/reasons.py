"""Reason templates. Only a bare name in braces is a field, so none can reach into an object."""

import re
from collections.abc import Mapping
from typing import Any

from django.contrib.humanize.templatetags.humanize import intcomma

ROW_FIELDS = ("count", "value", "score", "label")
# {count}, or {count:person/people} for the number and the word that fits it.
FIELD = re.compile(r"\{([A-Za-z][\w-]*)(?::([^{}/]*)/([^{}/]*))?\}")


def filled(template: str, fields: Mapping[str, Any]) -> str:
    def text(match: re.Match[str]) -> str:
        name, one, many = match.groups()
        value = fields[name]
        shown = "" if value is None else value
        if isinstance(value, float | int):
            shown = intcomma(int(value)) if name == "count" else f"{round(value, 1):g}"
        return str(shown) if one is None else f"{shown} {one if value == 1 else many}"

    return FIELD.sub(text, template)
