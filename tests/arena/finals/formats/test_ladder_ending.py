import pytest

from arena.finals.formats import History
from tests.arena.finals.formats import simulated as sim


def played_out(format, play):
    history = History()
    while not (ending := format.ending(history, format.standings(history))):
        history = sim.next_round(format, history, play)
    return ending, history


@pytest.mark.pitfall("same code, different rank")
def test_finals_stop_early_once_the_prize_places_are_settled():
    format = sim.finals("ladder", 8, 4, games=60, prize_places=2)
    ending, history = played_out(format, sim.by_chance(b"a", 60, {7: 400, 3: 200}))
    assert ending == "settled" and len(history.rounds) < len(format.matches_by_round())
    assert sim.order(format, history)[:2] == [7, 3]


@pytest.mark.pitfall("same code, different rank")
def test_a_tie_for_the_last_prize_spends_the_budget():
    format = sim.finals("ladder", 4, 4, games=60, prize_places=2, budget=12)
    ending, history = played_out(format, sim.by_chance(b"a", 60, {1: 400, 2: 200, 3: 200}))
    assert ending == "budget-spent"
    assert {placing.games for placing in format.standings(history)} == {12 * 60}


def test_looking_after_every_round_seldom_settles_two_equal_bots():
    format = sim.finals("ladder", 2, 2, games=20, budget=20)
    endings = [played_out(format, sim.by_chance([run], 20))[0] for run in range(60)]
    assert endings.count("settled") <= 3


def test_equal_ratings_share_a_rank():
    format = sim.finals("round-robin", 3, 3)
    history = sim.all_rounds(format, lambda draw: sim.games_with([[5, 5, 1]]))
    assert [placing.rank for placing in format.standings(history)] == [1, 1, 3]
