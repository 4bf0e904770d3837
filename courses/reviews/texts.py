"""Comments and answers are plain text with line breaks."""

import re

from django.utils.translation import gettext as _

from courses.reviews.models import MAX_TEXT
from recommender.errors import Refused


def cleaned(text: str) -> str:
    text = re.sub(r"\r\n?", "\n", text).strip()
    if len(text) > MAX_TEXT:
        raise Refused(_("Keep it to %d characters.") % MAX_TEXT)
    if re.search(r"[\0\ud800-\udfff]", text):
        raise Refused(_("The text holds a character that cannot be stored. Type it again."))
    return re.sub(r"\n\s*\n", "\n\n", text)
