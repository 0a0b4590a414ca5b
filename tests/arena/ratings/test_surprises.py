from itertools import combinations

from arena.ratings.surprises import outlying_pairs
from tests.arena.ratings.tables import duel, season, tally_of


def test_a_bot_that_throws_its_games_to_one_friend_is_flagged():
    equals = [duel(30, 30, players=pair) for pair in combinations(range(12), 2)]
    tally = tally_of(*equals, duel(0, 60, players=(3, 7)))
    (first,) = outlying_pairs(tally)
    assert (first.player, first.opponent) == (7, 3) and first.share > first.expected + 0.1


def test_honest_fields_are_left_alone():
    flagged = [outlying_pairs(tally_of(*season(seed, bots=12))) for seed in range(20)]
    assert sum(map(bool, flagged)) <= 1
