"""What members change about themselves."""

from collections.abc import Callable, Sequence
from typing import Any

from allauth.account.models import EmailAddress
from django.db import transaction
from django.utils.translation import gettext as _

from commons.accounts.actions.signing_up import require_accepted_address
from commons.accounts.models import User
from commons.accounts.people import shown_attributes
from recommender.errors import Refused
from recommender.importing.people import languages
from recommender.importing.tables.countries import country_code
from recommender.people import ties


@transaction.atomic
def edit_profile(actor: User, **wanted: Any) -> None:
    """Set any of `name`, `opted_out` and the shown attributes. An empty attribute is removed."""
    (person,) = ties.lock(actor.person_id)
    person.opted_out = wanted.pop("opted_out", person.opted_out)
    current = {"name": person.name, **shown_attributes(person)}
    for field, given in wanted.items():
        value = _READERS[field](given)
        if value != current[field]:
            person.edited = sorted({*person.edited, field})
            if field == "name":
                person.name = value
            elif value:
                person.attributes[field] = value
            else:
                del person.attributes[field]
    person.save(update_fields=["name", "attributes", "opted_out", "edited"])


def read_languages(names: Sequence[str]) -> list[str]:
    """ISO 639 codes, from codes or names."""
    text = ", ".join(names)
    try:
        return list(languages(text) or ())
    except ValueError as error:
        raise Refused(f"“{text}” {error}.") from None


def _read_country(text: str) -> str:
    code = text and country_code(text)
    if code is None:
        raise Refused(
            _("“%(text)s” is not a known country. Write a code like BR.") % {"text": text}
        )
    return code


_READERS: dict[str, Callable[[Any], Any]] = {
    "name": lambda name: " ".join(name.split()),
    "country": _read_country,
    "languages": read_languages,
    "age_band": str,
}


@transaction.atomic
def replace_address(actor: User, email: str) -> EmailAddress:
    """Change the primary address at once, unverified: the way of a site that has no mail."""
    require_accepted_address(email)
    EmailAddress.objects.filter(user=actor, email=actor.email).delete()
    address = EmailAddress.objects.create(user=actor, email=email.lower(), verified=False)
    address.set_as_primary()
    return address
