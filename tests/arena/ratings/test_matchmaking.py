from collections import Counter
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.ratings.matchmaking import match_length, next_table
from arena.ratings.needs import Contender, needs
from benchmarks import matchmaking
from benchmarks.simulation.ladder import HOUSE, Ladder, by_elo, house_bots


def settled(number, owner=None, **fields):
    fields = {"elo": 1500 + 30 * number, "error": 3, "games": 9000} | fields
    return Contender(number, owner or str(number), **fields)


def unsure(number, owner=None, **fields):
    return settled(number, owner, **{"error": 15, "games": 400} | fields)


def tables(contenders, seats=4, count=300):
    rng = Random(0)
    return [next_table(contenders, seats, rng) for _ in range(count)]


def appearances(drawn):
    return Counter(player.id for table in drawn for player in table)


def test_the_top_ten_are_ordered_as_well_as_by_random_tables_with_half_the_games():
    random, matched = np.sum([matchmaking.errors(24_000, seed) for seed in range(4)], axis=0)
    assert matched <= random


@pytest.mark.parametrize("level", [1200, 1850])
def test_a_class_far_from_the_pinned_bot_meets_it_enough_to_narrow_its_intervals(level):
    rng, people = np.random.default_rng(0), range(len(HOUSE), len(HOUSE) + 20)
    elos, cpu = np.array([*HOUSE, *((rng.normal(level, 50), 0.05) for _ in people)]).T
    ladder = Ladder(house_bots(), by_elo(rng, elos, cpu), seed=0)
    ladder.run(until=20)
    for bot in people:
        ladder.enter(Contender(bot, str(bot), cpu_per_game=0.05))
    ladder.run(until=150)
    assert np.median([ladder.margin(bot) / ladder.bots[bot].error for bot in people]) < 1.6 * 1.96


@pytest.mark.parametrize(("seats", "most"), [(2, 0.55), (4, 0.7)])
def test_the_pinned_bot_is_favoured_only_while_the_scale_is_in_doubt(seats, most):
    anchor = settled(99, elo=1500, is_house=True, is_anchor=True)

    def share(scale_error):
        field = [unsure(bot, elo=1500, scale_error=scale_error) for bot in range(20)]
        return appearances(tables([*field, anchor], seats))[99] / 300

    assert share(5) < 0.1
    assert 0.4 < share(15) < most
    anchor.cpu_per_game = 0.3
    assert share(15) < 0.1


def test_a_new_version_plays_first():
    field = [*map(unsure, range(20)), Contender(99, "newcomer")]
    assert appearances(tables(field))[99] == 300


def test_opponents_are_close_but_varied():
    met = appearances(tables([*map(settled, range(30)), unsure(99, elo=1500)]))
    assert sum(met[bot] for bot in range(5)) > 10 * sum(met[bot] for bot in range(25, 30))
    assert max(met[bot] for bot in range(30)) < 150


def test_a_settled_ladder_goes_idle():
    assert next_table([*map(settled, range(20))], 4, Random(0)) is None


def test_games_already_queued_count_towards_settling():
    assert next_table([settled(0), unsure(1, elo=1000, pending=3000)], 2, Random(0)) is None


def test_leaders_that_are_tied_play_on():
    rest = [settled(bot, error=6, games=2000) for bot in range(20)]
    assert next_table(rest, 4, Random(0)) is None
    rival = settled(99, elo=rest[-1].elo + 5, error=6, games=2000)
    assert {table[0].id for table in tables([*rest, rival])} == {19, 99}


@pytest.mark.parametrize("hopeless", [{"games": 4000}, {"games": 2000, "cpu_per_game": 0.5}])
def test_a_rating_that_will_not_settle_does_not_keep_the_ladder_busy(hopeless):
    assert next_table([settled(0), unsure(1, elo=100, **hopeless)], 2, Random(0)) is None


@pytest.mark.pitfall("leader starved")
def test_while_the_ladder_is_busy_even_a_settled_bot_gets_games():
    leader = settled(99, elo=3000, waited=3600)
    assert appearances(tables([*map(unsure, range(20)), leader]))[99] > 30


@pytest.mark.pitfall("broken bot took most games")
def test_many_needy_bots_get_their_owner_no_more_than_half_the_matches():
    swarm = [unsure(bot, "greedy", games=10, elo=1500) for bot in range(100, 150)]
    drawn = tables([*swarm, *(unsure(bot, games=1500) for bot in range(3))], seats=2, count=1000)
    assert 450 < sum(table[0].owner == "greedy" for table in drawn) < 550


@pytest.mark.pitfall("broken bot took most games")
@pytest.mark.parametrize(("games", "share"), [(36, 0.55), (108, 0.55), (400, 0.1)])
def test_a_bot_that_loses_every_game_is_very_uncertain_but_its_share_is_capped(games, share):
    broken = unsure(99, elo=500, error=300, games=games)
    field = [unsure(bot, games=1500) for bot in range(12)]
    assert appearances(tables([*field, broken], count=1000))[99] < share * 1000


@pytest.mark.pitfall("helper bots fed a leader")
@given(st.lists(st.integers(0, 8), max_size=20), st.integers(0, 3), st.integers(2, 7))
def test_an_owner_has_one_seat_and_only_house_bots_repeat(owners, house_bots, seats):
    field = [unsure(number, f"owner{owner}") for number, owner in enumerate(owners)]
    field += [unsure(100 + number, is_house=True) for number in range(house_bots)]
    owners_in_all = len(set(owners)) + house_bots
    for table in tables(field, seats, count=5):
        assert (table is not None) == (owners_in_all >= (2 if house_bots else seats))
        if table:
            people = [player.owner for player in table if not player.is_house]
            assert len(table) == seats and len(people) == len(set(people))
            assert len({player.owner for player in table}) == min(seats, owners_in_all)


@pytest.mark.pitfall("better seat")
@pytest.mark.parametrize("cpu_per_game", [0.0001, 0.005, 0.05, 0.5])
def test_matches_last_seconds_and_balance_the_seats(cpu_per_game):
    games = match_length([settled(bot, cpu_per_game=cpu_per_game) for bot in range(4)], 12)
    assert 0.25 < games * 4 * (cpu_per_game + 0.0007) < 10
    assert games % (4 if cpu_per_game == 0.5 else 12) == 0


def test_a_newcomers_first_matches_are_short_so_that_it_meets_many_opponents():
    assert match_length([Contender(9, "newcomer"), settled(0), settled(1), settled(2)], 12) == 36


def slow_house_bot(**fields):
    return Contender(99, "slow", cpu_per_game=0.25, is_house=True, is_slow_house_bot=True, **fields)


@pytest.mark.parametrize("seats", [2, 4, 7])
def test_a_slow_house_bot_seldom_plays_while_others_need_games(seats):
    field = [*(unsure(bot, is_house=bot > 1) for bot in range(6)), slow_house_bot()]
    assert appearances(tables(field, seats, count=1000))[99] < 20


def test_a_slow_house_bot_gets_spare_time_one_short_match_at_a_time():
    rest = [*map(settled, range(5))]
    table = next_table([*rest, slow_house_bot()], 4, Random(0))
    assert (table[0].id, match_length(table, 12)) == (99, 4)
    assert next_table([*rest, slow_house_bot(pending=4)], 4, Random(0)) is None
    assert next_table([*rest, slow_house_bot(games=480, error=15)], 4, Random(0)) is None


def test_house_bots_play_among_themselves_only_when_no_person_needs_games():
    house = [Contender(bot, str(bot), is_house=True) for bot in range(1, 6)]
    assert {table[0].id for table in tables([*house, unsure(0, games=3000)])} == {0}
    assert {table[0].id for table in tables([*house, settled(0)])} == {1, 2, 3, 4, 5}


def test_a_house_bot_that_is_out_of_everyones_reach_sits_out_until_a_rival_comes():
    house = [unsure(bot, is_house=True, games=3000) for bot in range(4)]
    hopeless = unsure(9, elo=600, error=80, games=108, is_house=True)
    assert needs([*house, hopeless])[-1] == 0
    assert appearances(tables([*house, hopeless, unsure(99, elo=1500)], count=1000))[9] < 5
    assert appearances(tables([*house, hopeless, unsure(99, elo=700)]))[9] > 290


def test_a_slightly_dearer_rival_does_not_shorten_a_match_but_a_slow_one_does():
    first, *quick = (unsure(bot, elo=1500, cpu_per_game=0.0003) for bot in range(4))
    dearer, slow = unsure(8, elo=1500, cpu_per_game=0.005), unsure(9, elo=1500, cpu_per_game=0.1)

    def games(rival):
        field = [first, *quick, dearer, slow]
        return match_length([first, *quick[:2], rival], 12, drawn_from=field)

    assert games(quick[2]) == games(dearer) > games(slow)
