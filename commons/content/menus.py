"""A menu's <option>s. A form widget would render a template for each."""

from collections.abc import Iterable

from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from recommender.models import Category


def options(choices: Iterable[tuple[str, object]], chosen: str) -> SafeString:
    key = Category.key_of(chosen)
    return format_html_join(
        "",
        '<option value="{}"{}>{}</option>',
        ((v, " selected" if Category.key_of(v) == key else "", label) for v, label in choices),
    )
