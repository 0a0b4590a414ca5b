"""The trained judges' chances of winning. `benchmarks.calibration` measures them at length."""

import numpy as np
import pytest

import games
from benchmarks.calibration import forecasts
from bots.judges import judge_of, trained


def first_moves(name, seats, options, count):
    state = games.get(name).start(seats, options, b"chances")
    for _ in range(count):
        yield state
        state.apply(state.legal_actions()[0])


@pytest.mark.parametrize(
    ("name", "seats", "options"),
    [
        ("no-thanks", 4, {}),
        ("no-thanks", 7, {}),
        ("no-thanks", 3, {"play_to": 100}),
        ("menorah", 3, {}),
        ("menorah", 2, {"series": True, "scoring": "basic"}),
    ],
)
def test_chances_add_up_and_foretell_the_winner_better_than_equal_shares(name, seats, options):
    errors, blind = [], []
    for chances, wins in forecasts(games.get(name), ["starter", "guide"], seats, options, 12):
        assert chances.min() >= 0
        np.testing.assert_allclose(chances.sum(axis=1), 1, atol=1e-4)
        errors.append(((chances - wins) ** 2).mean())
        blind.append(((1 / seats - wins) ** 2).mean())
    assert len(errors) == 12
    assert np.mean(errors) < 0.85 * np.mean(blind)


@pytest.mark.parametrize(("name", "options"), [("no-thanks", {"play_to": 500}), ("menorah", {})])
def test_a_chance_does_not_know_what_came_after(name, options):
    judge = judge_of(games.get(name))
    short, long = (judge.chances(first_moves(name, 3, options, count)) for count in (10, 30))
    assert len(long) == 30
    np.testing.assert_allclose(short, long[:10], atol=1e-4)


def test_a_very_long_game_gets_none(monkeypatch):
    monkeypatch.setattr(trained, "MOST_MOVES", 10)
    judge = judge_of(games.get("no-thanks"))
    assert len(judge.chances(first_moves("no-thanks", 3, {}, 11))) == 11
    assert judge.chances(first_moves("no-thanks", 3, {}, 12)) is None
