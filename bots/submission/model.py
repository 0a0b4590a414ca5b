"""What reading a bot gives: its files, or the reason why not."""

from collections.abc import Mapping

import msgspec


class Submission(msgspec.Struct, frozen=True):
    """A bot's files, ready for the sandbox.

    Names are relative, use `/` and stay inside the bot's folder. Files ending in `.py` are UTF-8
    with `\\n` line ends; all others are as they were sent. `entry` names the file that should
    define `act`. It is in a folder only if its imports need the package around it.
    """

    files: Mapping[str, bytes]
    entry: str
    left_out: tuple[str, ...] = ()
    """The paths, in the upload, of files that lie outside the bot's folder."""


class SubmissionError(Exception):
    """The files cannot be a bot. The message names the cause and the remedy."""


class UnreadablePath(SubmissionError):
    """The path is missing or may not be read, so nothing is known about the bot."""
