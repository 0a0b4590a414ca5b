"""Python source as editors really save it, turned into UTF-8 with `\\n` line ends."""

import codecs
import contextlib
import io
import re

from bots.submission.foreign import refuse_foreign_bytes, refuse_foreign_text
from bots.submission.model import SubmissionError
from games.text import decode

_CODING_LINE = re.compile(r"^([ \t\f]*#.*?coding[:=][ \t]*)([-\w.]+)", re.ASCII)
# Python knows these by name, but no editor saves in them, and some take quadratic time.
_NOT_CHARSETS = {"idna", "punycode", "raw-unicode-escape", "unicode-escape", "utf-7"}
# Windows reads the five bytes that its code page leaves out as the Latin-1 characters.
_WINDOWS_1252 = "".join(
    bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256)
)
_LONGEST_HEAD = 1000


def clean_source(name: str, data: bytes) -> bytes:
    refuse_foreign_bytes(name, data)
    text = _unix_lines(_decode(name, data)).lstrip("\ufeff").rstrip("\x1a")
    refuse_foreign_text(name, text)
    # A coding line describes the bytes as they were saved, and would now be a lie.
    head = text[:_LONGEST_HEAD]
    lines = head.split("\n", 2)
    lines[:2] = [_CODING_LINE.sub(r"\1utf-8", line) for line in lines[:2]]
    return text.replace(head, "\n".join(lines), 1).encode(errors="replace")


def _unix_lines(text: str) -> str:
    if "\r" not in text:
        return text
    # The first is what a file looks like after being converted to CRLF twice.
    text = text.replace("\r\r\n", "\n")
    return io.IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)


def _decode(name: str, data: bytes) -> str:
    try:
        # Unicode comes first: other encodings almost never pass for it, and coding lines go stale.
        return decode(data, _declared_encoding(data) or "cp1252", errors=__name__)
    except UnicodeDecodeError as error:
        raise SubmissionError(
            f"{name} is not readable text: it starts like {error.encoding[:6].upper()} but is "
            "damaged. Save the Python file again as UTF-8."
        ) from None


def _declared_encoding(data: bytes) -> str | None:
    """Python's default or that of the coding line, whichever the file fits."""
    data = data.removeprefix(codecs.BOM_UTF8)
    lines = _unix_lines(data[:_LONGEST_HEAD].decode("latin-1")).split("\n")[:2]
    for name in ("utf-8", *(found[2] for found in map(_CODING_LINE.match, lines) if found)):
        with contextlib.suppress(LookupError, UnicodeError):
            if codecs.lookup(name).name not in _NOT_CHARSETS:
                data.decode(name)
                return name
    return None


def _go_on_as_windows_does(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeDecodeError) or error.encoding != "charmap":
        raise error
    rest = error.object[error.start :]
    return codecs.charmap_decode(rest, "strict", _WINDOWS_1252)[0], len(error.object)


codecs.register_error(__name__, _go_on_as_windows_does)
