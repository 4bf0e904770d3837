"""What the actions check of what they are given."""

from django.utils.translation import gettext as _

from recommender.errors import Refused


def cleaned(text: str, most: int) -> str:
    text = text.replace("\r\n", "\n").replace("\0", "").strip()
    if len(text) > most:
        message = _("Keep it to %(limit)d characters. This has %(count)d.")
        raise Refused(message % {"limit": most, "count": len(text)})
    return text
