"""From a spreadsheet's bytes to grids of text."""

import codecs
import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import openpyxl

from arena.errors import Refused
from games.text import guess_legacy, unicode_form

MOST_BYTES = 1_000_000
MOST_UNPACKED_BYTES = 10_000_000
MOST_ROWS = 20_000
MOST_COLUMNS = 50
MOST_SHEETS = 10

_LEGACY = {
    "cp1252": "Western (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "gb18030": "Simplified Chinese (GBK, GB18030)",
    "big5hkscs": "Traditional Chinese (Big5)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (Windows-949)",
}
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    **_LEGACY,
    # These are never guessed.
    "cp1257": "Baltic (Windows-1257)",
    "cp1258": "Vietnamese (Windows-1258)",
    "cp874": "Thai (Windows-874)",
    "mac-roman": "Western (Mac)",
    "cp850": "Western (MS-DOS)",
}

Grid = list[list[str]]


@dataclass(frozen=True)
class Grids:
    """Each way to read a file: a workbook's sheets, or a text split at each usual separator."""

    by_name: dict[str, Grid]
    encoding: str | None = None
    """None for a workbook."""
    is_garbled: bool = False


_SAVE_AS = "Save it as .xlsx or CSV."
_FOREIGN = {
    b"\xd0\xcf\x11\xe0": "an old Excel file (.xls), or one with a password",
    b"%PDF": "a PDF",
    b"{\\rtf": "an RTF document",
}


def grids_in(data: bytes, encoding: str = "") -> Grids:
    if len(data) > MOST_BYTES:
        raise Refused(f"A roster file has at most {MOST_BYTES // 1_000_000} MB.")
    for start, kind in _FOREIGN.items():
        if data.startswith(start):
            raise Refused(f"This is {kind}. {_SAVE_AS}")
    if data.startswith(b"PK\x03\x04"):
        return Grids(_sheets(data))
    data = data.removeprefix(codecs.BOM_UTF8)
    encoding = encoding or unicode_form(data) or guess_legacy(data, _LEGACY)
    if not _is_for_text(encoding):
        raise Refused(f"That is no encoding. Try one of: {', '.join(ENCODINGS)}.")
    text = data.decode(encoding, "replace")
    is_garbled = text.count("\ufffd") > data.decode(encoding, "ignore").count("\ufffd")
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\r\n", "\n")
    if "\0" in text:
        raise Refused(f"This is not a spreadsheet or a text file. {_SAVE_AS}")
    # The first reading wins a tie, so in a list of one column a comma is part of the name.
    return Grids({mark: _split(text, mark) for mark in "\t;|,"}, encoding, is_garbled)


def _is_for_text(encoding: str) -> bool:
    """Python also has codecs such as punycode, which would take minutes over a roster."""
    try:
        name = codecs.lookup(encoding).name
    except (LookupError, ValueError):
        return False
    return name.startswith(("utf", "cp", "iso", "mac", "gb", "big5", "euc", "koi8", "shift"))


def _split(text: str, separator: str) -> Grid:
    rows = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    try:
        return _bounded(rows)
    except csv.Error:
        raise Refused(
            f"A cell near line {rows.line_num} never ends. Look for a stray quotation mark."
        ) from None


def _bounded(rows: Iterator[list[str]]) -> Grid:
    grid = list(islice(rows, MOST_ROWS))
    # Spreadsheets also save empty rows that were once formatted: those do not count.
    if any(map(any, islice(rows, MOST_ROWS))):
        raise Refused(f"A roster file has at most {MOST_ROWS:,} rows.")
    return grid


def _sheets(data: bytes) -> dict[str, Grid]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
                raise Refused("This workbook is too large. Copy the roster into a new one.")
        # openpyxl warns of every Excel feature that it leaves out.
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return {sheet.title: _bounded(_rows(sheet)) for sheet in visible[:MOST_SHEETS]}
    except Refused:
        raise
    except Exception as error:  # A damaged workbook can raise nearly anything.
        raise Refused(f"This is not an Excel workbook, or it is damaged. {_SAVE_AS}") from error


def _rows(sheet: Any) -> Iterator[list[str]]:
    # Many programs write a wrong size into the sheet, which would cut rows off.
    sheet.reset_dimensions()
    for row in sheet.iter_rows(max_col=MOST_COLUMNS):
        yield [_shown(cell) for cell in row]


def _shown(cell: Any) -> str:
    """The cell as Excel shows it: 42 in the format `00000` is the student ID 00042."""
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, int) and re.fullmatch("0+", cell.number_format or ""):
        return str(value).zfill(len(cell.number_format))
    return str(value)
