from commons.accounts.models import AdministratorLink, active_staff


def first_administrator_link() -> str | None:
    """The path of a page that creates the first administrator, or None if the site has staff."""
    return None if active_staff().exists() else AdministratorLink.issue()
