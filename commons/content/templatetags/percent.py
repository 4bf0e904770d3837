from django import template
from django.template.defaultfilters import floatformat

register = template.Library()


@register.filter
def percent(share: float | None, digits: int = 1) -> str:
    return "–" if share is None else f"{floatformat(100 * share, digits)}%"
