"""Rows as CSV that is safe to open in a spreadsheet."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from itertools import chain

Row = Mapping[str, object]


def csv_lines(
    columns: Sequence[str], rows: Iterable[Row], *, quotes_all: bool = False
) -> Iterator[bytes]:
    # Without the mark, Excel reads UTF-8 as the local code page.
    yield "\ufeff".encode()
    for cells in chain([columns], ([row[column] for column in columns] for row in rows)):
        line = io.StringIO()
        writer = csv.writer(line, quoting=csv.QUOTE_ALL if quotes_all else csv.QUOTE_MINIMAL)
        writer.writerow(map(_cell, cells))
        yield line.getvalue().encode(errors="replace")


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, datetime):
        return value.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    if not isinstance(value, str):
        return value
    # Where the list separator is a semicolon, a spreadsheet starts a new cell inside this one.
    return ";".join(map(_as_text, " ".join(value.replace("\t", " ").splitlines()).split(";")))


def _as_text(text: str) -> str:
    start = unicodedata.normalize("NFKC", text).lstrip(' "')
    return f"'{text}" if start.startswith(("=", "+", "-", "@")) else text
