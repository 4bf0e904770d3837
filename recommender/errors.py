"""A user's mistakes. Pages, endpoints and commands show the message, never a traceback."""


class Refused(Exception):
    """The request breaks a rule, and nothing was changed. The message says what to do."""


class Forbidden(Refused):
    """The actor may see the thing, but may not do this to it."""


class Unknown(Refused):
    """The thing does not exist, or the viewer may not know that it does."""


class Moved(Unknown):
    """The page is now at `url`."""

    def __init__(self, url: str) -> None:
        super().__init__(url)
        self.url = url
