"""The one place where the bytes of a user's file become text: bots, records and rosters."""

import codecs

_UNICODE = ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]


def decode(data: bytes, legacy: str = "cp1252", errors: str = "strict") -> str:
    """Unicode in any of its forms, or else `legacy`, which is never guessed at.

    A guess could change with the library, and a stored bot must always read the same.
    """
    # Imported late: it is slow, and playing a game does not need it.
    import chardet

    data = data.removeprefix(codecs.BOM_UTF8)
    # The library forgives a last character that is cut short: "José" would pass for UTF-8.
    whole = data + data[:4]
    found = chardet.detect(
        whole,
        max_bytes=len(whole) + 1,
        include_encodings=_UNICODE,
        no_match_encoding=None,
        compat_names=False,
    )
    return data.decode(found["encoding"] or legacy, errors)
