"""From a spreadsheet's bytes to grids of text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any

import openpyxl

from arena.errors import Refused
from games.text import decode

MOST_BYTES = 1_000_000
MOST_UNPACKED_BYTES = 10_000_000
MOST_ROWS = 20_000
MOST_COLUMNS = 50
MOST_SHEETS = 10

Grid = list[list[str]]

_SAVE_AS = "Save it as .xlsx or CSV."
_FOREIGN = {
    b"\xd0\xcf\x11\xe0": "an old Excel file (.xls), or one with a password",
    b"%PDF": "a PDF",
    b"{\\rtf": "an RTF document",
}


def grids_in(data: bytes) -> list[Grid]:
    """Each way to read the file: a workbook's sheets, or a text split at each usual separator."""
    if len(data) > MOST_BYTES:
        raise Refused(f"A roster file has at most {MOST_BYTES // 1_000_000} MB.")
    for start, kind in _FOREIGN.items():
        if data.startswith(start):
            raise Refused(f"This is {kind}. {_SAVE_AS}")
    if data.startswith(b"PK\x03\x04"):
        return _sheets(data)
    try:
        text = decode(data).lstrip("\ufeff").rstrip("\x1a").replace("\r\r\n", "\n")
    except UnicodeDecodeError:
        raise Refused(
            "This is not text in UTF-8, UTF-16 or Windows-1252. Save it as .xlsx."
        ) from None
    if "\0" in text:
        raise Refused(f"This is not a spreadsheet or a text file. {_SAVE_AS}")
    # The first reading wins a tie, so in a list of one column a comma is part of the name.
    return [_split(text, separator) for separator in "\t;|,"]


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


def _sheets(data: bytes) -> list[Grid]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
                raise Refused("This workbook is too large. Copy the roster into a new one.")
        # openpyxl warns of every Excel feature that it leaves out.
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return [_bounded(_rows(sheet)) for sheet in visible[:MOST_SHEETS]]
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
