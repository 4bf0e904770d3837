"""A menu's <option>s. A form widget would render a template for each."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from recommender.models import Category


class Menu:
    """Drawn once, so that a long one can be kept and shown with any choice."""

    def __init__(self, choices: Iterable[tuple[str, object]]) -> None:
        pairs = list(choices)
        self._html = format_html_join("", '<option value="{}">{}</option>', pairs)
        self._values = {Category.key_of(value): value for value, _label in pairs}

    def showing(self, chosen: str) -> SafeString:
        if (value := self._values.get(Category.key_of(chosen))) is None:
            return self._html
        start = format_html('<option value="{}"', value)
        return SafeString(self._html.replace(start, f"{start} selected", 1))


def options(choices: Iterable[tuple[str, object]], chosen: str) -> SafeString:
    return Menu(choices).showing(chosen)


class LongSelect(forms.Select):
    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        attributes = flatatt(self.build_attrs(self.attrs, attrs))
        drawn = options(self.choices, str(value or ""))
        return format_html('<select name="{}"{}>{}</select>', name, attributes, drawn)
