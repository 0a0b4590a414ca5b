"""What the rules refuse. Each message is written for the person who caused it."""

import reprlib

__all__ = ["IllegalAction", "RulesNotInstalled", "SetupError", "quote"]


class SetupError(ValueError):
    """An unknown game, or a table size or option that the game does not allow."""


class RulesNotInstalled(SetupError):
    """The game is installed, but not in that version of its rules."""


class IllegalAction(ValueError):
    """An action that the rules do not allow at this point."""


def quote(value: object) -> str:
    """A short, printable form of a value that came from outside."""
    try:
        return reprlib.repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "a huge number"
