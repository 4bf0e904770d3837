"""A user's mistakes. Pages, endpoints and commands show the message, never a traceback."""

from django.utils.translation import gettext_lazy


class Refused(Exception):
    """The request breaks a rule, and nothing was changed. The message says what to do."""


class Forbidden(Refused):
    """The actor may see the thing, but may not do this to it."""


class Unknown(Refused):
    """The thing does not exist, or the viewer may not know that it does."""


class TooFast(Refused):
    """The same request will work in `wait` seconds."""

    def __init__(self, message: str, wait: int) -> None:
        super().__init__(message)
        self.wait = wait


class Moved(Unknown):
    """The page is now at `url`."""

    def __init__(self, url: str) -> None:
        super().__init__(url)
        self.url = url


class StorageDown(OSError):
    """The files cannot be reached for now. It is nobody's mistake, and trying again may work."""

    advice = gettext_lazy("The site cannot reach its files just now. Try again in a minute.")
    retry_after = 30
