from datetime import datetime, timedelta

from django import template
from django.utils import timezone
from django.utils.html import format_html
from django.utils.timesince import timesince
from django.utils.translation import gettext as _

register = template.Library()


@register.filter
def ago(moment: datetime) -> str:
    """“3 hours ago”, which is true in every time zone."""
    words = _("just now")
    if timezone.now() - moment >= timedelta(minutes=1):
        words = _("%(span)s ago") % {"span": timesince(moment, depth=1)}
    exact = moment.isoformat(timespec="seconds")
    return format_html('<time datetime="{}" title="{}">{}</time>', exact, exact, words)
