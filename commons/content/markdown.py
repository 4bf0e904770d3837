"""What people write, as HTML that is safe to show."""

from functools import cache
from typing import TYPE_CHECKING

from django.utils.safestring import SafeString, mark_safe

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_INLINE = {"a", "br", "code", "em", "s", "strong"}
_BLOCKS = {"blockquote", "hr", "li", "ol", "p", "pre", "ul"}
_TABLES = {"table", "tbody", "td", "th", "thead", "tr"}
_SCHEMES = {"http", "https", "mailto"}
# Short rows are padded, so a small text could otherwise become a table that takes a second.
_MAX_CELLS = 5000


def to_html(text: str) -> SafeString:
    """CommonMark with tables, strike-through, bare links and kept line breaks.

    Typed HTML shows as text. An image becomes a link to it, so that no other server learns who is
    reading. A heading becomes a bold paragraph, and so stays out of the page's outline.
    """
    import nh3

    lines = text.splitlines() or [""]
    most_cells = len(lines) * max(line.count("|") for line in lines)
    html = nh3.clean(
        _parser(tables=most_cells <= _MAX_CELLS).render(text),
        tags=_INLINE | _BLOCKS | _TABLES,
        attributes={"a": {"href", "title"}, "ol": {"start"}},
        allowed_classes={"p": {"heading"}},
        # What scrolls sideways must be reachable by keyboard.
        set_tag_attribute_values={"pre": {"tabindex": "0"}, "table": {"tabindex": "0"}},
        url_schemes=_SCHEMES,
        link_rel="nofollow ugc noopener noreferrer",
    )
    return mark_safe(html)


@cache
def _parser(tables: bool) -> "MarkdownIt":
    # Imported late, so that commands start without it.
    from markdown_it import MarkdownIt
    from markdown_it.common.utils import escapeHtml

    def image(renderer, tokens, index, options, env):  # type: ignore[no-untyped-def]
        source = str(tokens[index].attrs["src"])
        label = escapeHtml(tokens[index].content or source)
        opened = sum(token.nesting for token in tokens[:index] if token.tag == "a")
        return label if opened else f'<a href="{escapeHtml(source)}">{label}</a>'

    parser = MarkdownIt("gfm-like", {"html": False, "breaks": True})
    if not tables:
        parser.disable("table")
    # Or file names such as setup.py would become links.
    parser.linkify.set({"fuzzy_link": False})  # type: ignore[union-attr]
    parser.add_render_rule("image", image)
    parser.add_render_rule("heading_open", lambda *_: '<p class="heading">')
    parser.add_render_rule("heading_close", lambda *_: "</p>\n")
    return parser
