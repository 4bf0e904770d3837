"""What the actions check of what they are given."""

from django.utils.translation import gettext as _

from commons.accounts.models import User
from recommender.errors import Refused
from recommender.models import Person


def cleaned(text: str, most: int) -> str:
    text = text.replace("\r\n", "\n").replace("\0", "").strip()
    if len(text) > most:
        message = _("Keep it to %(limit)d characters. This has %(count)d.")
        raise Refused(message % {"limit": most, "count": len(text)})
    return text


def one_at_a_time(actor: User) -> None:
    """Until the transaction ends, so that requests sent together cannot pass a limit."""
    Person.objects.select_for_update(no_key=True).get(pk=actor.person_id)
