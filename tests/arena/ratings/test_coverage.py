import numpy as np
import pytest

import games
from arena.ratings.fit import fit
from benchmarks import rating_coverage, real_coverage
from benchmarks.simulation.games import DEALINGS, play, random_players
from tests.arena.ratings.tables import tally_of


@pytest.mark.pitfall("same code, different rank")
@pytest.mark.parametrize("dealing", DEALINGS)
def test_the_intervals_hold_the_truth_at_two_to_seven_seats(dealing):
    held = [rating_coverage.coverage(seats, dealing, ladders=15) for seats in range(2, 8)]
    assert 0.93 <= np.mean(held) <= 0.97
    assert min(held) > 0.89


def test_the_intervals_widen_when_bots_do_better_at_some_tables_than_at_others():
    rng, held = np.random.default_rng(0), []
    for _ in range(30):
        truth = np.full(8, 1500.0)
        forms = (truth + rng.normal(0, 60, 8) for _ in range(40))
        tables = [play(rng, random_players(rng, 8, 3), form, 60) for form in forms]
        held += [rating.low <= 1500 <= rating.high for rating in fit(tally_of(*tables)).values()]
    assert np.mean(held) > 0.9


def test_the_intervals_hold_on_real_games_with_replayed_deals(referee):
    quick_bots = ["starter", "guide"]
    tables = list(real_coverage.long_run(referee, games.get("menorah"), quick_bots, 24))
    assert real_coverage.coverage(tables, matches_per_part=2, anchor=1) > 0.88


def test_one_long_match_does_not_make_a_newcomer_certain_where_tables_matter():
    def error(form):
        rng, truth = np.random.default_rng(0), np.full(21, 1500.0)
        forms = (truth + rng.normal(0, form, 21) for _ in range(400))
        tables = [play(rng, random_players(rng, 20, 3), each, 24) for each in forms]
        return fit(tally_of(*tables, play(rng, [0, 1, 20], truth, 240)))[20].error

    assert error(form=60) > 2.5 * error(form=0)
