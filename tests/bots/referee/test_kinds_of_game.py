"""Sealed moves, openings, a clock for each move, and games that repeat."""

import dataclasses

import msgspec
import pytest

import games
from bots.match import Limits, MatchSpec, Player, limits_for
from bots.referee import Referee
from tests.bots.referee.matches import BURN, RANDOM, STEADY, bot, faults, printed, spec

TELLS = """
    def act(view):
        print(*(move.action for move in view.history), sep="")
        return view.legal_actions[-view.seat]
    def game_over(view):
        print(*(move.action for move in view.history), sep="")
"""


def duel(game, *sources, games=2, stops=False, **options):
    players = [Player(f"bot{index}", bot(source)) for index, source in enumerate(sources)]
    return MatchSpec(game, options, players, games, b"seed", stops_on_repeats=stops)


def test_a_bot_sees_a_sealed_bid_only_once_it_is_revealed(referee):
    result = referee.play(duel("goofspiel", TELLS, TELLS, cards=4))
    first, second = result.games[0].seating
    as_first, as_second = ["", "14", "1423", "14233241"], ["?", "14?", "1423?", "14233241"]
    assert printed(result.players[first]).splitlines() == as_first + as_second
    assert printed(result.players[second]).splitlines() == as_second + as_first
    assert "".join(result.games[0].record.actions) == "14233241"


def test_each_opening_is_played_from_both_seats_and_asked_of_nobody(referee):
    result = referee.play(duel("four-in-a-row", TELLS, TELLS, games=6, opening=5))
    openings = [tuple(game.record.actions[:5]) for game in result.games]
    assert openings[::2] == openings[1::2] and len(set(openings)) == 3
    for one, other in zip(result.games[::2], result.games[1::2], strict=True):
        assert one.seating == other.seating[::-1]
        assert one.record.shuffles == [] and one.move_times[:5] == bytes(5) and one.move_times[5]
    assert min(map(len, printed(result.players[0]).splitlines())) == 5


def test_a_game_with_a_person_begins_after_its_opening(referee):
    table = duel("four-in-a-row", STEADY, TELLS, games=1, opening=4)
    table = msgspec.structs.replace(table, players=[Player("person", None), table.players[1]])
    opening = referee.resume(table, []).game.record.actions
    assert len(opening) == 4
    later = referee.resume(table, [*opening, "3"])
    assert printed(later.players[1]).split() == ["".join(opening) + "3"]


@pytest.mark.parametrize(
    ("rival", "opening", "is_cut"),
    [(STEADY, 0, True), (RANDOM, 0, False), (STEADY, 6, False)],
    ids=["repeats", "draws at random", "openings"],
)
def test_a_match_stops_only_if_its_games_repeat(referee, rival, opening, is_cut):
    table = duel("four-in-a-row", STEADY, rival, games=100, stops=True, opening=opening)
    seatings = [game.seating for game in referee.play(table).games]
    assert seatings.count((0, 1)) == seatings.count((1, 0))
    assert (len(seatings) < 100) == is_cut


SLOW_THIRD_MOVE = """
    def act(view):
        print(view.time_left)
        burn(0.2 if sum(move.seat == view.seat for move in view.history) == 2 else 0.02)
        return "pass"
"""


@pytest.mark.parametrize("sandboxed", [True, False])
def test_a_move_has_its_own_clock_which_saves_nothing_up(referee, sandboxed):
    table = spec((BURN, SLOW_THIRD_MOVE), move_ms=60, time_ms=5000)
    with Referee(sandboxed=False) as plain:
        result = (referee if sandboxed else plain).play(table)
    assert printed(result.players[0]).split() == ["0.06"] * 3
    assert faults(result) == [{"timeout": 1}, {}, {}]
    assert "60 ms of CPU time for one move" in result.players[0].failure.message


def test_the_games_clock_still_runs_beside_it(referee):
    source = "def act(view):\n    print(view.time_left)\n    burn(0.04)\n    return 'pass'"
    report = referee.play(spec((BURN, source), move_ms=80, time_ms=110)).players[0]
    left = list(map(float, printed(report).split()))
    assert left == pytest.approx([0.08, 0.07, 0.03], abs=0.012)
    assert report.failure.message == "It used more than its 110 ms of CPU time."


def test_a_bot_may_not_sleep_through_the_games_clock_in_one_move(referee):
    source = "import time\ndef act(view):\n    time.sleep(3)\n    return 'take'"
    report = referee.play(spec(source, move_ms=50, time_ms=3_600_000)).players[0]
    assert (report.failure.cause, report.failure.stage) == ("blocked", "act")


@pytest.mark.parametrize(
    ("declared", "chosen", "time_ms", "move_ms"),
    [
        ({}, {"time_ms": None, "move_ms": None}, 500, None),
        ({}, {"move_ms": 1000}, 200_000, 1000),
        ({}, {"move_ms": 20_000}, 3_600_000, 20_000),
        ({}, {"move_ms": 1000, "time_ms": 3000}, 3000, 1000),
        ({"time_ms": 2000}, {}, 2000, None),
        ({"move_ms": 100, "time_ms": 2000}, {"move_ms": 0}, 2000, None),
        ({"move_ms": 100}, {"time_ms": 900}, 900, 100),
    ],
)
def test_chosen_limits_go_before_the_games_own(declared, chosen, time_ms, move_ms):
    game = dataclasses.replace(games.get("no-thanks"), limits=declared)
    assert limits_for(game, chosen) == Limits(time_ms=time_ms, move_ms=move_ms)
