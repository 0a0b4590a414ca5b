"""Whole games whose results were worked out apart from these engines."""

from pathlib import Path

import pytest

from games import records

DATA = Path(__file__).with_name("data")


def known(name):
    data = (DATA / name).read_bytes()
    return [
        pytest.param(record, fields["expected"], id=f"{record.game}-line-{line}")
        for record, (line, fields) in zip(
            records.read(data), records.json_objects(data), strict=True
        )
    ]


@pytest.mark.parametrize(("record", "expected"), known("legal.jsonl"))
def test_a_legal_game_gives_its_known_result(record, expected):
    state = records.replay(record)
    assert {"scores": state.scores(), "ranks": state.ranks()} == expected


@pytest.mark.parametrize(("record", "expected"), known("illegal.jsonl"))
def test_an_illegal_game_is_stopped_at_its_wrong_action(record, expected):
    with pytest.raises(records.IllegalRecord, match=r"not legal|after the end") as caught:
        records.replay(record)
    assert caught.value.action == expected["action"]
