"""Records as text: one JSON object per line."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from games.records.errors import MalformedRecord
from games.records.record import Record
from games.text import decode

__all__ = ["json_objects", "read", "to_lines"]

# A byte-order mark turns up in the middle when files are joined.
_GAP = re.compile(r"[\s\ufeff\x1a]*")


def to_lines(records: Iterable[Record]) -> bytes:
    """JSON lines in UTF-8, each ended by a newline."""
    return msgspec.json.Encoder().encode_lines(records)


def read(data: bytes) -> list[Record]:
    """The records in a file, not yet checked against the rules. Unknown keys are ignored."""
    records = []
    for line, fields in json_objects(data):
        try:
            record = msgspec.convert(fields, Record, strict=False)  # So 3.0 will do for 3.
            msgspec.json.encode(record)  # Refuses half a surrogate pair, which nothing can print.
        except (ValueError, msgspec.ValidationError, RecursionError) as error:
            raise MalformedRecord(f"Line {line} is not a game record: {error}.") from None
        records.append(record)
    if not records:
        raise MalformedRecord("The file holds no records.")
    return records


def json_objects(data: bytes) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each JSON object in a file, with the line on which it starts.

    Files are taken as editors and shells save them: in UTF-8, UTF-16 or Windows-1252, with any
    line ends and blank lines, and with the objects indented or gathered in an array.
    """
    text = decode(data, errors="replace").replace("\r\n", "\n").replace("\r", "\n")
    decoder = json.JSONDecoder()
    line, counted, end = 1, 0, 0
    while (gap := _GAP.match(text, end)) and (start := gap.end()) < len(text):
        line += text.count("\n", counted, start)
        counted = start
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            where = f"column {error.colno}" + f" of line {error.lineno}" * (error.lineno != line)
            problem = error.msg.removesuffix(" at")
            raise MalformedRecord(f"Line {line} is not JSON: {problem} at {where}.") from None
        except (ValueError, RecursionError):
            raise MalformedRecord(f"Line {line} has too long a number or nests too deep.") from None
        for item in value if isinstance(value, list) else [value]:
            if not isinstance(item, dict):
                raise MalformedRecord(f"Line {line} is not a JSON object.")
            yield line, item
