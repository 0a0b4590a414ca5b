from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games import records
from games.records import Fault, MalformedRecord, Record
from tests.games.support import random_record

DATA = Path(__file__).with_name("data")
NUMBERS = st.integers(-(2**63), 2**63 - 1)
ANY_RECORD = st.builds(
    Record,
    game=st.text(),
    rules=NUMBERS,
    players=NUMBERS,
    options=st.dictionaries(st.text(), st.none() | st.booleans() | st.lists(NUMBERS), max_size=2),
    shuffles=st.lists(st.lists(NUMBERS | st.text()), max_size=2),
    actions=st.lists(st.text()),
    match=st.none() | NUMBERS | st.text(),
    bots=st.lists(st.text()),
    scores=st.lists(NUMBERS),
    ranks=st.lists(NUMBERS),
    faults=st.lists(st.builds(Fault, NUMBERS, NUMBERS, st.just("crash")), max_size=2),
)


@given(st.lists(ANY_RECORD, max_size=3))
def test_any_records_come_back_whole(played):
    packed = records.pack(played)
    assert records.unpack(packed) == played
    assert [records.unpack_one(packed, index) for index in range(len(played))] == played


def test_records_stored_by_the_first_release_still_open():
    known = records.read((DATA / "legal.jsonl").read_bytes())
    assert records.unpack((DATA / "packed-1.bin").read_bytes()) == known[::8]


@pytest.mark.pitfall("logs grew without bound")
def test_a_stored_no_thanks_game_is_compact():
    bots = [f"student0{number}/careful@12" for number in range(4)]
    played = [random_record(players=4, seed=seed, match=123456, bots=bots) for seed in range(12)]
    assert len(records.pack(played)) / 12 < 100
    assert len(records.pack(played[:1])) < 300


@pytest.mark.parametrize("index", [-1, 1])
def test_a_game_that_is_not_there_is_an_index_error(index):
    with pytest.raises(IndexError):
        records.unpack_one(records.pack([random_record()]), index)


def test_damaged_or_newer_data_is_refused():
    packed = records.pack([random_record()])
    for data in (b"", packed[:-3], b"\x02" + packed[1:], packed[:30] + b"?" + packed[31:]):
        with pytest.raises(MalformedRecord, match="damaged"):
            records.unpack(data)
