"""Python source as editors really save it, turned into UTF-8 with `\\n` line ends."""

import codecs
import io
import re

from bots.submission.foreign import refuse_foreign_bytes, refuse_foreign_text
from bots.submission.model import SubmissionError

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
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
    if wide := _wide_encoding(data):
        try:
            return data.decode(wide)
        except UnicodeDecodeError:
            raise SubmissionError(
                f"{name} is not readable text: it starts like {wide[:6].upper()} but is damaged. "
                "Save the Python file again as UTF-8."
            ) from None
    data = data.removeprefix(codecs.BOM_UTF8)
    # Other encodings are almost never valid UTF-8 by chance, whereas coding lines go stale.
    for encoding in ("utf-8", *_declared_encodings(data)):
        try:
            if codecs.lookup(encoding).name not in _NOT_CHARSETS:
                return data.decode(encoding)
        except (LookupError, UnicodeError):
            continue
    return codecs.charmap_decode(data, "strict", _WINDOWS_1252)[0]


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in code as a zero in most of the odd or even bytes.
    head = data[:400]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4 > 4 * min(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _declared_encodings(data: bytes) -> list[str]:
    lines = _unix_lines(data[:_LONGEST_HEAD].decode("latin-1")).split("\n")[:2]
    return [found[2] for line in lines if (found := _CODING_LINE.match(line))]
