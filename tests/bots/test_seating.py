from collections import Counter

import pytest

import games
from bots import seating

SIZES = range(2, 11)


def tables(players, count, seed=b"seed"):
    return [seating.seating(seed, players, number) for number in range(count)]


@pytest.mark.pitfall("better seat")
@pytest.mark.parametrize("players", SIZES)
def test_each_block_gives_everyone_every_seat(players):
    rows = tables(players, 2 * seating.balanced_games(players))
    assert all(sorted(row) == list(range(players)) for row in rows)
    for start in range(0, len(rows), players):
        block = rows[start : start + players]
        assert all(len(set(column)) == players for column in zip(*block, strict=True))


@pytest.mark.parametrize("players", SIZES)
def test_everyone_follows_every_rival_equally_often(players):
    rows = tables(players, seating.balanced_games(players))
    follows = Counter((row[seat - 1], row[seat]) for row in rows for seat in range(players))
    assert len(follows) == players * (players - 1)
    assert len(set(follows.values())) == 1


def test_balance_takes_few_games():
    assert [seating.balanced_games(players) for players in range(2, 8)] == [2, 6, 12, 20, 60, 42]


@pytest.mark.pitfall("better seat")
def test_neither_first_seat_nor_number_gives_away_the_order_of_the_list():
    seeds = [bytes([number]) for number in range(100)]
    assert len({seating.seating(seed, 3, 0) for seed in seeds}) == 6
    assert len({seating.anonymous_numbers(seed, 3) for seed in seeds}) == 6


def test_each_game_has_its_own_dealing_policy():
    def deals(name):
        found = [seating.deal(b"seed", games.get(name), 3, {}, number) for number in range(6)]
        return [found.index(deal) for deal in found]

    assert deals("no-thanks") == [0, 1, 2, 3, 4, 5]
    assert deals("menorah") == [0, 0, 0, 3, 3, 3]


def test_published_seeds_give_the_same_match_for_ever():
    assert tables(4, 2) == [(3, 2, 1, 0), (2, 3, 0, 1)]
    assert seating.anonymous_numbers(b"seed", 4) == (2, 1, 0, 3)
    assert seating.deal(b"seed", games.get("no-thanks"), 4, {}, 1).hex()[:16] == "e14698fc18ab1f49"
    assert seating.bot_seed(b"seed", 1).hex()[:16] == "f506e592e825e10d"
