import pytest

from arena.ratings.ranges import Range
from benchmarks.simulation.tuning import tune


def test_the_best_whole_and_real_values_are_found_through_noise():
    def strength(limit, greed):
        return max(-1000, -4 * (limit - 13) ** 2 - 1000 * (greed - 0.7) ** 2)

    tuning = tune("A = 58\nB = 0.1", ["A=0..60", "B=0..1"], strength, 20_000, seed=1)
    (limit, greed), gain = tuning.search.best, tuning.comparison.conclusion
    assert limit in (12, 13, 14) and type(limit) is int and greed == pytest.approx(0.7, abs=0.1)
    assert 0 < gain.low < strength(limit, greed) - strength(58, 0.1) < gain.high


def test_luck_in_the_search_is_not_called_a_gain():
    runs = [tune("X = 5", ["X=0..9"], lambda x: 0, 1000, seed) for seed in range(20)]
    assert sum(each.search.best != (5,) for each in runs) > 10
    assert sum(each.comparison.conclusion.low > 0 for each in runs) <= 1


def test_a_constant_that_changes_nothing_keeps_its_value():
    tuning = tune("X = 0.123456", ["X=0..9"], lambda x: 0, 1000, 1, changes_play=False)
    assert (tuning.search.best, tuning.comparison.conclusion.elo) == ((0.123456,), 0)


def test_a_range_gives_its_ends_and_no_needless_digits():
    whole, real = Range(-1, 1, True), Range(0.00015, 2, False)
    assert [whole.value_at(share) for share in (-0.2, 0.3, 0.4, 0.7, 1)] == [-1, -1, 0, 1, 1]
    assert [real.value_at(share) for share in (-0.2, 1 / 3, 1.2)] == [0.00015, 0.667, 2]
