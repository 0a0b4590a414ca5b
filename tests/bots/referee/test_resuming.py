import msgspec
import pytest

import games
from bots.logs import without_repeats
from bots.match import Player
from bots.referee import live_match
from games.records import Fault, replay, states
from tests.bots.referee.matches import SIMPLE, printed, spec


def with_person(*bots, time_ms=50):
    table = spec(SIMPLE, *bots, time_ms=time_ms)
    return msgspec.structs.replace(table, players=[Player("person", None), *table.players[1:]])


def play_by_hand(referee, table):
    turn = referee.resume(table, [])
    while not turn.is_over:
        *_, state = states(turn.game.record)
        assert (state.seat, len(state.legal_actions())) == (0, 2)
        action = "take" if len(state.history) % 2 else "pass"
        turn = referee.resume(
            table, [*turn.game.record.actions, action], turn.game.record.faults, turn.bots
        )
    return turn


def test_a_bots_globals_last_through_a_game_with_a_person(referee):
    counter = """
        asked = []
        def act(view):
            asked.append(len(view.history))
            return "pass"
        def game_over(view): print(asked)
    """
    turn = play_by_hand(referee, with_person(counter))
    choices = [
        len(state.history)
        for state in states(turn.game.record)
        if state.seat == 1 and len(state.legal_actions()) > 1
    ]
    assert printed(turn.players[1]) == f"{choices}\n"
    assert len(turn.game.move_times) == len(turn.game.record.actions)
    assert replay(turn.game.record).is_over


def test_faults_stand_in_a_game_with_a_person(referee):
    loops = "def act(view):\n    while True: pass"
    turn = play_by_hand(referee, with_person("def act(view): 1 / 0", loops))
    assert turn.game.record.faults == [Fault(1, 1, "crash"), Fault(2, 2, "timeout")]
    assert turn.game.record.ranks == [1, 2, 2]
    assert "ZeroDivisionError" in turn.players[1].log[0].text


def test_a_persons_illegal_action_is_refused(referee):
    with pytest.raises(games.IllegalAction):
        referee.resume(with_person(), ["fold"])


REMEMBERING = """
    import random
    asked = []
    def act(view):
        asked.append(len(view.history))
        print(len(asked), asked[0], len(view.history), random.random())
        return "pass"
"""


def lines_of(report):
    return [line.split() for line in printed(report).splitlines()]


@pytest.mark.parametrize(
    ("bound", "value", "most"), [("_MOST_REPEATED", 3, 5), ("_MOST_REPEATED_NS", 0, 2)]
)
def test_a_turn_repeats_only_the_first_and_the_latest_decisions(
    referee, monkeypatch, bound, value, most
):
    monkeypatch.setattr(live_match, bound, value)
    turn = play_by_hand(referee, with_person(REMEMBERING))
    counts, firsts, moves, draws = zip(*lines_of(turn.players[1]), strict=True)
    assert len(moves) > 10
    assert max(map(int, counts)) < most + 3
    assert list(map(int, moves)) == sorted(turn.bots[1].decisions)
    assert set(firsts) == {moves[0]}
    assert len(set(draws)) == len(draws)


def test_a_slow_first_decision_is_not_repeated_at_every_turn(referee, monkeypatch):
    monkeypatch.setattr(live_match, "_MOST_REPEATED_NS", 0)
    monkeypatch.setattr(live_match, "_SLOWEST_FIRST_NS", 0)
    turn = play_by_hand(referee, with_person(REMEMBERING))
    _, firsts, moves, _ = zip(*lines_of(turn.players[1]), strict=True)
    assert firsts[-1] != moves[0] and turn.game.record.faults == []


def test_a_bot_is_not_blamed_for_working_out_again_what_it_had_kept(referee, monkeypatch):
    monkeypatch.setattr(live_match, "_MOST_REPEATED_NS", 0)
    source = """
        import functools, time
        @functools.cache
        def think(about):
            until = time.process_time() + 0.12
            while time.process_time() < until: pass
        def act(view):
            think(len(view.history) > 8)
            return "pass"
    """
    turn = play_by_hand(referee, with_person(source, time_ms=300))
    assert len(turn.bots[1].decisions) > 10
    assert turn.game.record.faults == []


def test_a_bot_that_skips_decisions_is_still_stopped(referee, monkeypatch):
    monkeypatch.setattr(live_match, "_MOST_REPEATED_NS", 0)
    source = "def act(view):\n    while len(view.history) > 20: pass\n    return 'pass'"
    turn = play_by_hand(referee, with_person(source))
    assert [(fault.seat, fault.kind) for fault in turn.game.record.faults] == [(1, "timeout")]


def test_a_log_keeps_to_its_limit_over_many_turns(referee):
    turn = play_by_hand(referee, with_person("def act(view): print('x' * 20_000); return 'pass'"))
    log = list(without_repeats(turn.players[1].log))
    assert 50_000 < sum(len(entry.text) for entry in log) <= 64 * 1024
    assert [entry.kind for entry in log].count("notice") == 1
