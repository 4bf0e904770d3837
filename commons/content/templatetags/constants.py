"""Tags that a page repeats many times, worked out once."""

import re
from collections.abc import Callable
from functools import lru_cache

from django import template
from django.conf import settings
from django.template.base import Node, Parser, TextNode, Token
from django.template.defaulttags import CsrfTokenNode
from django.templatetags.i18n import do_translate

register = template.Library()

_LITERAL = re.compile(r"\"[^\"]*\"|'[^']*'|\d+")


def fold(library: template.Library, name: str) -> None:
    """Where a tag's arguments are all literal, its output becomes part of the template's text."""
    compile_tag: Callable[[Parser, Token], Node] = library.tags[name]

    def folded(parser: Parser, token: Token) -> Node:
        node = compile_tag(parser, token)
        if all(map(_LITERAL.fullmatch, token.split_contents()[1:])):
            return TextNode(node.render(template.Context()))
        return node

    library.tag(name, folded)


if not settings.USE_I18N:
    register.tag("translate", do_translate)
    fold(register, "translate")


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    """Django's own, drawn once for all the forms of a page."""
    return _csrf_field(str(context.get("csrf_token") or ""))


@lru_cache(maxsize=16)
def _csrf_field(token: str) -> str:
    return CsrfTokenNode().render(template.Context({"csrf_token": token}))
