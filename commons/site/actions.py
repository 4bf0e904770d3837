"""Changes to the site's settings."""

import re
from collections.abc import Collection

from django.contrib.auth.models import AbstractUser, AnonymousUser
from django.core.exceptions import ValidationError
from django.core.validators import validate_domain_name
from django.db import transaction
from django.utils.translation import gettext as _

from commons.content.pictures import delete_picture, store_picture
from commons.site.models import SiteSettings, ascii_domain
from commons.site.permissions import require_staff
from commons.site.sections import SECTIONS
from commons.site.zones import require_zone
from recommender.errors import Refused


@transaction.atomic
def change_settings(
    actor: AbstractUser | AnonymousUser,
    *,
    name: str,
    sign_up: str,
    domains: str,
    members_only: bool,
    time_zone: str = "",
    switched_off: Collection[str] = (),
    logo: bytes | None = None,
    remove_logo: bool = False,
) -> None:
    require_staff(actor)
    set_time_zone(actor, time_zone)
    site = SiteSettings.locked()
    # On one line, since it goes into the headers of mails.
    site.name = " ".join(name.split())
    site.sign_up, site.members_only = sign_up, members_only
    site.domains = "\n".join(read_domains(domains, sign_up))
    site.switched_off = read_switched_off(switched_off)
    if logo or remove_logo:
        delete_picture(site.logo)
        site.logo = store_picture(logo) if logo else ""
    site.save()


@transaction.atomic
def set_time_zone(actor: AbstractUser | AnonymousUser, name: str) -> None:
    require_staff(actor)
    require_zone(name)
    site = SiteSettings.locked()
    site.time_zone = name
    site.save()


def read_switched_off(names: Collection[str]) -> list[str]:
    if SECTIONS.keys() <= set(names):
        raise Refused(_("Leave at least one section on."))
    return [name for name in SECTIONS if name in names]


def read_domains(text: str, sign_up: str) -> list[str]:
    """The domains in what staff typed: on lines or between commas, with or without an @."""
    domains = []
    for typed in re.findall(r"[^\s,;]+", text):
        domains.append(ascii_domain(typed.removeprefix("@")))
        try:
            validate_domain_name(domains[-1])
        except ValidationError:
            message = _("“%(text)s” is not a domain. Write it like example.edu.")
            raise Refused(message % {"text": typed}) from None
    if sign_up == SiteSettings.SignUp.DOMAINS and not domains:
        raise Refused(_("Give at least one domain."))
    return list(dict.fromkeys(domains))
