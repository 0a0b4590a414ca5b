import itertools
import os
import zlib

import msgspec
import pytest

import games
from bots import seating
from bots.match import move_seconds
from bots.referee import MatchStopped, Referee
from games.records import Fault, replay, states
from tests.bots.referee.matches import BURN, RANDOM, SIMPLE, faults, printed, spec

CHANCY = """
    import random, numpy
    rng = numpy.random.default_rng()
    offset = random.randrange(100) + hash("text")
    def act(view):
        draw = random.randrange(9) + numpy.random.randint(9) + int(rng.integers(9)) + offset
        return view.sample().legal_actions()[draw % len(view.legal_actions)]
"""


def records(result):
    return [game.record for game in result.games]


@pytest.mark.parametrize("game", ["no-thanks", "menorah"])
def test_a_seed_gives_one_match_in_every_mode(referee_with, game):
    table = spec(CHANCY, CHANCY, game="menorah", games=2)
    table = msgspec.structs.replace(table, game=game)
    played = [referee_with(mode).play(table) for mode in (None, None, "memory", "plain")]
    assert [result.sandboxed for result in played] == [True, True, True, False]
    assert all(records(result) == records(played[0]) for result in played)
    assert faults(played[0]) == [{}] * 3
    other = referee_with().play(msgspec.structs.replace(table, seed=b"other"))
    assert records(other)[0].shuffles != records(played[0])[0].shuffles


def test_generators_that_are_given_no_seed_follow_the_matchs(referee):
    source = """
        import random
        random.seed()
        print(random.random(), random.Random().random(), random.Random().random())
        assert random.Random(1).random() == 0.13436424411240122
    """
    played = [referee.play(spec((source, SIMPLE), seed=seed)) for seed in (b"a", b"a", b"b")]
    first, same, other = (printed(result.players[0]).split() for result in played)
    assert faults(played[0]) == [{}] * 3
    assert first == same
    assert len({*first, *other}) == 6


def test_records_follow_from_the_seed_and_replay(referee):
    result = referee.play(spec(RANDOM, games=4))
    rules = games.get("no-thanks")
    for number, game in enumerate(result.games):
        assert game.seating == seating.seating(b"seed", 3, number)
        assert game.record.bots == [f"bot{index}" for index in game.seating]
        dealt = rules.start(3, {}, seating.deal(b"seed", rules, 3, {}, number))
        assert game.record.shuffles == dealt.shuffles
        assert replay(game.record).scores() == game.record.scores


@pytest.mark.parametrize(
    ("game", "options"), [("no-thanks", {"play_to": 150}), ("menorah", {"series": True})]
)
def test_a_bot_sees_just_what_the_rules_show_and_only_when_it_has_a_choice(referee, game, options):
    witness = """
        import random, zlib
        def act(view):
            print(view.bots[view.seat], view.game_number, end=" ")
            view.time_left, view.game_number, view.bots = 0.5, 0, [0, 1, 2]
            print(zlib.crc32(repr(view).encode()))
            view.history.clear()
            return random.choice(view.legal_actions)
        game_over = lambda view: print("over", view.scores, len(view.history))
    """
    result = referee.play(spec(witness, game=game, games=2, options=options, time_ms=5000))
    number, expected = seating.anonymous_numbers(b"seed", 3)[0], []
    for index, played in enumerate(result.games):
        seat = played.seating.index(0)
        for state in states(played.record):
            if state.seat == seat and len(state.legal_actions()) > 1:
                expected.append(f"{number} {index} {zlib.crc32(repr(state.view(seat)).encode())}")
        expected.append(f"over {played.record.scores} {len(played.record.actions)}")
    assert printed(result.players[0]).splitlines() == expected


def test_a_view_too_large_for_one_write_arrives_whole(referee):
    sulks = """
        def act(view): assert view.history[3:]; return "pass"
        def game_over(view): print(len(view.history))
    """
    result = referee.play(spec(sulks, options={"play_to": 100_000}))
    assert int(printed(result.players[0])) == len(result.games[0].record.actions) > 7000


def test_faulted_seats_share_last_place_and_stand_ins_play_on(referee):
    broken = "def act(view): return 'take' if len(view.history) < 3 else None"
    game = referee.play(spec(broken, broken, SIMPLE, SIMPLE)).games[0]
    seats = sorted(game.seating.index(player) for player in (0, 1))
    assert [fault.seat for fault in game.record.faults] == seats
    assert [game.record.ranks[seat] for seat in seats] == [3, 3]
    for index, state in enumerate(states(game.record)):
        if any(f.seat == state.seat and f.action <= index for f in game.record.faults):
            assert state.is_over or game.record.actions[index] == state.stand_in()


def test_a_fault_in_game_over_counts_in_that_game(referee):
    result = referee.play(spec((SIMPLE, "def game_over(view): assert view.game_number"), games=2))
    first = result.games[0]
    assert first.record.faults == [
        Fault(first.seating.index(0), len(first.record.actions), "crash")
    ]
    assert result.games[1].record.faults == []
    assert result.players[0].failure.stage == "game_over"


def test_each_action_has_its_time(referee):
    slow = "def act(view): burn(0.02 * (view.chips[view.seat] == 1)); return 'pass'"
    game = referee.play(spec((BURN, slow))).games[0]
    times = [move_seconds(byte) for byte in game.move_times]
    forced = [len(state.legal_actions()) == 1 for state in states(game.record)][:-1]
    assert [time is None for time in times] == forced
    slow_moves = [
        index
        for index, state in enumerate(states(game.record))
        if state.seat == game.seating.index(0) and state.chips[state.seat] == 1
    ]
    assert times[slow_moves[0]] == pytest.approx(0.02, rel=0.5)


def test_a_match_can_be_stopped_and_leaves_the_thread_unpinned(referee):
    cores, played = os.sched_getaffinity(0), []
    with pytest.raises(MatchStopped):
        referee.play(spec(games=100), on_game=played.append, should_stop=lambda: len(played) == 2)
    assert len(played) == 2
    assert os.sched_getaffinity(0) == cores


@pytest.mark.parametrize("sandboxed", [True, False])
@pytest.mark.parametrize("endless", ["def act(view):\n    while True: pass", "while True: pass"])
def test_a_match_can_be_stopped_in_the_middle_of_a_move_or_a_load(sandboxed, endless):
    table = spec(endless, endless, endless, time_ms=3_600_000, load_ms=3_600_000)
    asked = itertools.count()
    with Referee(sandboxed) as referee, pytest.raises(MatchStopped):
        referee.play(table, should_stop=lambda: next(asked) > 12)
