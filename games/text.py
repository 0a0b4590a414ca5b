"""The one place where the bytes of a user's file become text: bots, records and rosters."""

import codecs
import re
from collections.abc import Iterable

_UNICODE = ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]


def decode(data: bytes, legacy: str = "cp1252", errors: str = "strict") -> str:
    """Unicode in any of its forms, or else `legacy`, which is never guessed at.

    A guess could change with the library, and a stored bot must always read the same.
    """
    data = data.removeprefix(codecs.BOM_UTF8)
    return data.decode(unicode_form(data) or legacy, errors)


def unicode_form(data: bytes) -> str | None:
    # Imported late: it is slow, and playing a game does not need it.
    import chardet

    # The library forgives a last character that is cut short: "José" would pass for UTF-8.
    whole = data + data[:4]
    found = chardet.detect(
        whole,
        max_bytes=len(whole) + 1,
        include_encodings=_UNICODE,
        no_match_encoding=None,
        compat_names=False,
    )
    return found["encoding"]


def guess_legacy(table: bytes, among: Iterable[str]) -> str:
    """The likeliest encoding of a table of names. A person must see it, and may object."""
    import chardet

    # Headers and addresses would drown out a few names.
    names = b" ".join(cell for cell in re.split(rb"[,;\t\r\n]", table) if not cell.isascii())
    found = chardet.detect_all(
        names or b" ", include_encodings=among, ignore_threshold=True, compat_names=False
    )
    # A few Western names fit its neighbours' alphabets as well, and it is by far the commonest.
    best = max(found, key=lambda each: each["confidence"] * (1 + (each["encoding"] == "cp1252")))
    return best["encoding"] or "cp1252"
