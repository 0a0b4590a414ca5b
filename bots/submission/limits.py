"""How large a bot may be."""

from bots.submission.model import SubmissionError

_MB = 1024 * 1024

MAX_UPLOAD_BYTES = 5 * _MB
MAX_UNPACKED_BYTES = 20 * _MB
MAX_FILES = 500


def check_upload_size(name: str, size: int) -> None:
    if size > MAX_UPLOAD_BYTES:
        raise SubmissionError(
            f"{name} is too large: the limit for an upload is {MAX_UPLOAD_BYTES // _MB} MB. "
            "Leave out what the bot does not need while it plays."
        )


def check_unpacked_size(name: str, *, files: int, size: int) -> None:
    if files > MAX_FILES:
        raise SubmissionError(
            f"{name} holds too many files: the limit is {MAX_FILES} files. "
            "Put only the bot's own modules and data in its folder."
        )
    if size > MAX_UNPACKED_BYTES:
        raise SubmissionError(
            f"{name} is too large: the limit is {MAX_UNPACKED_BYTES // _MB} MB unpacked. "
            "Leave out what the bot does not need while it plays."
        )
