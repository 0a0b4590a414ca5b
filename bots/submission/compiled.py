"""Which of a bot's files are machine code. This is no defence: a bot can hide some in any data."""

import re

from bots.submission.model import Submission
from bots.submission.names import shown

_SIGNATURES = (
    b"\x7fELF",  # Linux
    b"\xcf\xfa\xed\xfe",  # macOS: 64 bits, 32 bits, and several in one file
    b"\xce\xfa\xed\xfe",
    b"\xca\xfe\xba\xbe",
    b"!<arch>\n",  # a static library
)
_LIBRARY_NAME = re.compile(r"\.(so(\.\d+)*|pyd|dll|dylib)$", re.IGNORECASE)
_MOST_NAMED = 3


def compiled_files(submission: Submission) -> list[str]:
    return [
        name
        for name, data in submission.files.items()
        if data.startswith(_SIGNATURES) or _is_for_windows(data) or _LIBRARY_NAME.search(name)
    ]


def refusal(submission: Submission, competition: str) -> str | None:
    """What a competition that allows no compiled code says to this bot. None if it has none."""
    if not (found := compiled_files(submission)):
        return None
    names = ", ".join(map(shown, found[:_MOST_NAMED]))
    if len(found) > _MOST_NAMED:
        names += f" and {len(found) - _MOST_NAMED} more"
    return (
        f"{competition} does not allow compiled code, and this bot has some: {names}. "
        "Leave that out, and write that part in Python."
    )


def _is_for_windows(data: bytes) -> bool:
    header = int.from_bytes(data[0x3C:0x40], "little")
    return data.startswith(b"MZ") and data.startswith(b"PE\0\0", header)
