import json

import pytest

from games import records
from games.records import MalformedRecord
from tests.games.support import random_record

RECORDS = [random_record(seed=seed, match=7, bots=["zoë", "b", "b#2"]) for seed in (1, 2)]
TEXT = records.to_lines(RECORDS).decode()
OBJECTS = [json.loads(line) for line in TEXT.splitlines()]


def test_a_written_record_has_the_documented_keys():
    assert " ".join(OBJECTS[0]) == (
        "format game rules players options shuffles actions match bots scores ranks faults"
    )


SAVED = {
    "clean": TEXT.encode(),
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "cr": TEXT.replace("\n", "\r").encode(),
    "no last newline": TEXT.strip().encode(),
    "blank lines": TEXT.replace("\n", "\n \n\n").encode(),
    "joined files with marks": b"".join(x.encode("utf-8-sig") for x in TEXT.splitlines(True)),
    "utf-16": TEXT.encode("utf-16"),
    "utf-16 without a mark": TEXT.encode("utf-16-be"),
    "windows-1252": TEXT.encode("cp1252"),
    "indented": "\n".join(json.dumps(fields, indent=2) for fields in OBJECTS).encode(),
    "array": json.dumps(OBJECTS).encode(),
    "numbers with a point": TEXT.replace('"players":3', '"players":3.0').encode(),
    "unknown keys": TEXT.replace('{"format"', '{"note": [1], "format"').encode(),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(how):
    assert records.read(SAVED[how]) == RECORDS


BROKEN = {
    "cut short": (TEXT[:50], "Line 3 is not JSON"),
    "a number": ("5", "Line 3 is not a JSON object"),
    "keys missing": ("{}", "Line 3 is not a game record.*`game`"),
    "wrong type": (json.dumps(OBJECTS[0] | {"actions": [1]}), r"Line 3 .*actions\[0\]"),
    "half a character": (json.dumps(OBJECTS[0] | {"bots": ["\ud800"]}), "Line 3 is not a game"),
    "huge number": ("9" * 5000, "Line 3 has too long a number"),
    "deep": ("[" * 200_000, "Line 3 .* nests too deep"),
}


@pytest.mark.parametrize("how", BROKEN)
def test_a_bad_line_is_named(how):
    line, message = BROKEN[how]
    with pytest.raises(MalformedRecord, match=message):
        records.read((TEXT + line).encode())


@pytest.mark.parametrize("data", [b"", b"\n\n", b"[]"])
def test_a_file_without_records_is_refused(data):
    with pytest.raises(MalformedRecord, match="no records"):
        records.read(data)
