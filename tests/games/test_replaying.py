import pytest
from msgspec.structs import replace

from games import records
from games.records import Fault, IllegalRecord, MalformedRecord
from tests.games.support import random_record

RECORD = random_record()
END = len(RECORD.actions)
DECK = RECORD.shuffles[0]


@pytest.mark.parametrize(
    ("change", "message", "action"),
    [
        ({"actions": RECORD.actions[:10]}, "stops while", 10),
        ({"actions": [*RECORD.actions, "take"]}, "after the end", END),
        ({"actions": ["pass", "steal"]}, "'steal' is not legal", 1),
        ({"shuffles": []}, "Shuffle 0 is missing", 0),
        ({"shuffles": [DECK[:-1]]}, "must have 24 items", 0),
        ({"shuffles": [[DECK[1], *DECK[1:]]]}, "not left to draw", 0),
        ({"shuffles": [["17", *DECK[1:]]]}, "not left to draw", 0),
        ({"options": {"removed": DECK[:1]}}, "not left to draw", 0),
        ({"options": {"play_to": 1000}}, "Shuffle 1 is missing", END - 1),
        ({"shuffles": [DECK, DECK]}, "Shuffle 1 is never used", END),
        ({"scores": [0, 0, 0]}, "The scores are", END),
        ({"ranks": [1, 1, 1]}, "The ranks are", END),
    ],
)
def test_a_record_that_breaks_the_rules_names_the_action(change, message, action):
    with pytest.raises(IllegalRecord, match=message) as caught:
        records.replay(replace(RECORD, **change))
    assert caught.value.action == action


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "format 2"),
        ({"game": "chess"}, "no game 'chess'"),
        ({"rules": 2}, "Version 2 of the rules of No Thanks! is not installed"),
        ({"players": 10**9}, "3 to 7 players"),
        ({"options": {"chips": 0}}, "from 1 to 55"),
        ({"bots": ["alone"]}, "1 bots for 3 seats"),
        ({"faults": [Fault(3, 0, "crash")]}, "A fault names"),
        ({"faults": [Fault(0, END + 1, "crash")]}, "A fault names"),
    ],
)
def test_a_record_of_an_unknown_table_is_malformed(change, message):
    with pytest.raises(MalformedRecord, match=message):
        records.replay(replace(RECORD, **change))


def test_an_unfinished_game_can_be_stepped_through():
    unfinished = replace(RECORD, actions=RECORD.actions[:3])
    assert [len(state.history) for state in records.states(unfinished)] == [0, 1, 2, 3]


def test_faulted_seats_share_last_place_whatever_they_scored():
    clean = random_record(players=4)
    first, second, third, fourth = (clean.ranks.index(place) for place in (1, 2, 3, 4))
    record = random_record(players=4, faults=[Fault(first, 0, "crash"), Fault(third, 5, "memory")])
    assert [record.ranks[seat] for seat in (second, fourth, first, third)] == [1, 2, 3, 3]
    assert records.replay(record).scores() == clean.scores


def test_states_are_one_object_unless_copies_are_asked_for():
    assert {len(state.history) for state in list(records.states(RECORD))} == {END}
    kept = list(records.states(RECORD, copies=True))
    assert [each.view(0) for each in kept] == [each.view(0) for each in records.states(RECORD)]


def test_decisions_are_those_that_a_player_chose_as_it_saw_them():
    record = random_record("goofspiel", 2, {"cards": 4}, faults=[Fault(0, 2, "crash")])
    chosen = list(records.decisions(record))
    assert [len(view.history) for view, _ in chosen] == [0, 1, 3, 5]
    assert [action for _, action in chosen] == [record.actions[n] for n in (0, 1, 3, 5)]
    assert chosen[1][0].history[0].action == "?"
    first, _ = next(records.decisions(random_record("reversi", 2, {"opening": 4})))
    assert len(first.history) == 4
    with pytest.raises(IllegalRecord, match="'steal' is not legal"):
        list(records.decisions(replace(RECORD, actions=["pass", "steal"])))
