from functools import cache

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import get_language, gettext, ngettext

from commons.accounts.models import User
from commons.content.templatetags.icons import icon
from commons.notifications.inbox import MOST, unread_count
from recommender.models import Viewer

register = template.Library()


@register.simple_tag
def bell(user: User) -> str:
    return _drawn(unread_count(Viewer.of(user)), get_language())


@cache
def _drawn(count: int, language: str) -> str:
    """Drawn once for each count, because every page shows it."""
    label, badge = gettext("Notifications"), ""
    if count:
        shown = f"{MOST}+" if count > MOST else count
        label = ngettext(
            "Notifications: %(count)s unread", "Notifications: %(count)s unread", count
        )
        label, badge = label % {"count": shown}, format_html("<span>{}</span>", shown)
    link = '<a class="bell" href="{}" aria-label="{}">{}{}</a>'
    return format_html(link, reverse("notifications"), label, icon("bell", 20), badge)
