"""How the site's functions say no. Pages, the API and commands all show the message as it is."""


class Refused(Exception):
    """A request that the rules of the site do not allow. The message names the cause."""


class TooMany(Refused):
    """A quota is used up; the same request may succeed later."""


class InvalidField(Refused):
    """Pages show it beside that field, and the API under its name."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field
