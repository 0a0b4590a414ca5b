"""Tallying at once gives what adding one by one gives."""

import numpy as np
import pytest

from arena.ratings.bulk import add_all, tally_of
from arena.ratings.rated_match import RatedMatch
from arena.ratings.tally import Tally
from bots.repeats import Fingerprint


def any_match(rng):
    """With ties, faults, a player in two seats, repeats, and tables that turn out to vary."""
    seats, games = rng.integers(2, 4), rng.choice([1, 1, 2, 6])
    fingerprints = [
        Fingerprint(int(rng.integers(2)), tuple(range(seats)), int(rng.random() < 0.05))
        for _ in range(games)
    ]
    return RatedMatch(
        rng.integers(5, size=seats).tolist(),
        rng.integers(seats, size=(games, seats)),
        rng.random((games, seats)) < 0.05,
        np.arange(games) // 2,
        fingerprints if rng.random() < 0.7 else None,
    )


@pytest.mark.parametrize("count", [1, 5, 600])
def test_the_sums_and_the_parts_that_count_are_the_same(count):
    rng, slowly = np.random.default_rng(count), Tally()
    matches = [any_match(rng) for _ in range(count)]
    parts = [part for match in matches if (part := slowly.add(match))]
    tally, counted = tally_of(matches)
    assert {player: sums.to_bytes() for player, sums in tally.players.items()} == {
        player: sums.to_bytes() for player, sums in slowly.players.items()
    }
    assert [each.ranks.tolist() for each in counted] == [each.ranks.tolist() for each in parts]


def test_adding_all_to_a_tally_gives_the_same_sums():
    rng, slowly, quickly = np.random.default_rng(0), Tally(), Tally()
    for _ in range(2):
        matches = [any_match(rng) for _ in range(300)]
        add_all(quickly, matches)
        for match in matches:
            slowly.add(match)
    assert {player: sums.to_bytes() for player, sums in quickly.players.items()} == {
        player: sums.to_bytes() for player, sums in slowly.players.items()
    }
