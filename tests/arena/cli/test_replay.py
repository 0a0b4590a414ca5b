import json
from pathlib import Path

import pytest

DATA = Path(__file__).parents[2] / "games" / "data"


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.mark.parametrize(("name", "status"), [("legal.jsonl", 0), ("illegal.jsonl", 1)])
def test_each_known_record_gets_its_expected_line(arena, name, status):
    ended = arena("replay", DATA / name, "--json")
    assert ended.status == status
    for said, record in zip(lines(ended.out), lines((DATA / name).read_text()), strict=True):
        assert said.items() >= record["expected"].items()


def test_a_wrong_record_does_not_hide_the_right_ones(arena):
    right = lines((DATA / "legal.jsonl").read_text())[0]
    mixed = [right | {"game": "chess"}, right, right | {"actions": right["actions"][:5]}]
    Path("r").write_text("\r\n".join(map(json.dumps, mixed)), encoding="utf-16")
    ended = arena("replay", "r", "--html", "out.html")
    assert ended.status == 1
    assert "Game 3: wrong at move 6" in ended.out and "1 of 3 records are right" in ended.out
    assert Path("out.html").read_text().lower().startswith("<!doctype html")


def test_a_file_that_holds_no_records_is_unreadable_input(arena):
    Path("r").write_text("def act(view): pass")
    ended = arena("replay", "r", "--json")
    assert (ended.status, ended.out) == (2, "")
    assert "Line 1 is not JSON" in ended.err
