"""Every change to an account."""

from commons.accounts.actions.staff import first_administrator_link

__all__ = ["first_administrator_link"]
