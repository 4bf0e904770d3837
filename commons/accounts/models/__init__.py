from commons.accounts.models.links import AdministratorLink, Invitation, ResetLink
from commons.accounts.models.user import User, account_of, active_staff

__all__ = ["AdministratorLink", "Invitation", "ResetLink", "User", "account_of", "active_staff"]
