"""Whose fault it is: the platform's, or the child's."""

from typing import Literal

Reason = Literal["cpu", "blocked", "exit", "protocol"]


class SandboxError(Exception):
    """The platform failed. No child is to blame, and nothing that a child does can raise this."""


class Stopped(Exception):
    """A child broke a limit or ended, and cannot be asked again."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason
