"""Every change to an account that django-allauth does not make itself."""

from commons.accounts.actions.invitations import invite, revoke_invitation
from commons.accounts.actions.own_account import edit_profile, read_languages, replace_address
from commons.accounts.actions.resets import issue_reset_link, reset_password
from commons.accounts.actions.signing_up import (
    create_first_administrator,
    first_administrator_link,
    require_accepted_address,
    sign_up,
    sign_up_to_claim,
)
from commons.accounts.actions.staff import set_staff

__all__ = [
    "create_first_administrator",
    "edit_profile",
    "first_administrator_link",
    "invite",
    "issue_reset_link",
    "read_languages",
    "replace_address",
    "require_accepted_address",
    "reset_password",
    "revoke_invitation",
    "set_staff",
    "sign_up",
    "sign_up_to_claim",
]
