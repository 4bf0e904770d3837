from commons.accounts.models.keys import PersonalKey
from commons.accounts.models.links import AdministratorLink, ClaimLink, Invitation, ResetLink
from commons.accounts.models.user import User, account_of, active_staff

__all__ = [
    "AdministratorLink",
    "ClaimLink",
    "Invitation",
    "PersonalKey",
    "ResetLink",
    "User",
    "account_of",
    "active_staff",
]
