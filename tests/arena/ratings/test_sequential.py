from collections import Counter

import numpy as np
import pytest

from arena.ratings.batches import batch_length, rotation
from arena.ratings.sequential import Evidence
from benchmarks.comparisons import compare
from benchmarks.simulation.games import play
from tests.arena.ratings.tables import duel, table


def verdicts(lead, runs, **how):
    rng = np.random.default_rng(1)
    return Counter(compare(rng, lead, **how).verdict for _ in range(runs))


def evidence_of(new, old):
    evidence = Evidence()
    evidence.add(new, old)
    return evidence


@pytest.mark.parametrize("dealing", ["fresh", "favours a bot"])
def test_equals_are_called_unequal_in_at_most_one_comparison_in_twenty(dealing):
    assert verdicts(0, 100, dealing=dealing, margin=40)["equal"] >= 95


@pytest.mark.parametrize(("lead", "verdict"), [(60, "better"), (-60, "worse")])
def test_a_real_difference_is_found(lead, verdict):
    assert verdicts(lead, 20) == {verdict: 20}


def test_the_difference_is_in_elo_however_strong_the_opponents_are():
    rng, elos = np.random.default_rng(0), np.array([100.0, 0, -400, 0, 400])
    new, old = (play(rng, [bot, 2, 3, 4], elos, 20_000) for bot in (0, 1))
    result = evidence_of(new, old).conclude()
    assert result.elo == pytest.approx(100, abs=7) and result.low < 100 < result.high


def test_a_handful_of_games_decides_nothing():
    assert evidence_of(duel(10, 0), duel(0, 10)).conclude().verdict == "undecided"
    assert evidence_of(duel(20, 20), duel(20, 20)).conclude().verdict == "undecided"


def test_bots_that_always_do_the_same_are_equal():
    result = evidence_of(duel(200, 200), duel(200, 200)).conclude()
    assert (result.verdict, result.elo) == ("equal", 0)


def test_two_bots_that_lose_every_game_are_not_called_equal():
    assert evidence_of(duel(0, 5000), duel(0, 5000)).conclude().verdict == "undecided"


def test_undecided_says_how_many_more_games_would_decide():
    new, old = duel(110, 90), duel(100, 100)
    new.ranks[::2] = new.ranks[::-2].copy()
    evidence = evidence_of(new, old)
    promised = evidence.conclude().more_games
    while evidence.conclude().verdict == "undecided":
        evidence.add(new, old)
    assert evidence.games - 200 == pytest.approx(promised, rel=0.15)


def test_duels_that_a_stand_in_spoiled_for_either_bot_are_left_out_for_both():
    new = table([0, 2, 3], [[1, 2, 3]], faulted=[[0, 0, 1]])
    evidence = evidence_of(new, table([1, 2, 3], [[3, 2, 1]]))
    assert (evidence.duels, evidence.gain) == (1, 1)


@pytest.mark.parametrize("seats", range(2, 8))
@pytest.mark.parametrize("field", ["a", "abc", "abcd"])
def test_a_rotation_meets_all_opponents_equally_often(field, seats):
    tables = rotation(field, seats)
    met = Counter(opponent for each in tables for opponent in each)
    assert {len(each) for each in tables} == {seats - 1}
    assert set(met) == set(field) and len(set(met.values())) == 1


def test_batches_start_short_and_grow_only_for_quick_bots():
    assert batch_length(4, Evidence(), 0, 0) == batch_length(4, Evidence(50), 0, 200.0) == 4
    assert batch_length(4, Evidence(500), 0, 10.0) == 200
