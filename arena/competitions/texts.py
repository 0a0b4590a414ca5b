"""Checking what people type before it is stored."""

import re

from arena.errors import Refused

# PostgreSQL cannot store NUL, and neither database can store a lone surrogate.
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


def is_storable(text: str) -> bool:
    return not _UNSTORABLE.search(text)


def clean_text(text: str, what: str, longest: int) -> str:
    text = text.strip()
    if not 1 <= len(text) <= longest:
        raise Refused(f"{what} has 1 to {longest:,} characters.")
    if not is_storable(text):
        raise Refused(f"{what} may not contain control characters.")
    return text


def clean_line(text: str, what: str, longest: int) -> str:
    text = clean_text(" ".join(text.split()), what, longest)
    if re.search(r"[\x00-\x1f\x7f]", text):
        raise Refused(f"{what} may not contain control characters.")
    return text


def clean_code(code: str) -> str:
    """A code as it is stored, whatever case, spaces and hyphens it was typed with."""
    return re.sub(r"[^A-Z0-9]", "", code.upper())
