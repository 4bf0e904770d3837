from functools import cache

from django import template
from lucide.templatetags.lucide import lucide

from commons.content.templatetags.constants import fold

register = template.Library()


@register.simple_tag
@cache
def icon(name: str, size: int = 18) -> str:
    """A decorative Lucide icon. Cached, because drawing one costs more than a query."""
    return lucide(name, size=size, aria_hidden="true", **{"class": "icon"})


fold(register, "icon")
