from hypothesis import example, given, settings, strategies

from arena.finals.formats import FILLER, Draw, Fixture, History
from tests.arena.finals.formats import simulated as sim


@settings(max_examples=20)
@given(sim.fields(), sim.seats, sim.seeds)
def test_each_plays_once_a_round_with_fillers_few_and_spread(entrants, players, seed):
    format = sim.finals("swiss", entrants, players, budget=3)
    history = sim.all_rounds(format, sim.by_chance(seed))
    fewest_tables = max(-(-len(entrants) // players), max(map(entrants.count, entrants)))
    for fixtures in history.rounds:
        assert sim.appearances([fixtures]) == dict.fromkeys(format.plan.finalists, 1)
        fillers = [each.draw.seats.count(FILLER) for each in fixtures]
        assert len(fixtures) == fewest_tables and max(fillers) - min(fillers) <= 1
    assert sim.entrants_are_apart(format, history.rounds)
    assert sorted(sim.order(format, history)) == list(format.plan.finalists)


@settings(max_examples=12)
@given(strategies.integers(4, 60), sim.seeds)
@example(199, bytes(32))
def test_heads_up_nobody_meets_twice_or_gets_the_filler_twice(size, seed):
    format = sim.finals("swiss", size, 2, budget=min(size // 2, 6))
    rounds = sim.all_rounds(format, sim.by_chance(seed)).rounds
    assert set(sim.meetings(rounds).values()) == {1}
    with_filler = [table[0] for table in sim.tables(rounds) if len(table) == 1]
    assert len(with_filler) == len(set(with_filler))


def test_the_first_round_keeps_top_seeds_apart_and_then_winners_meet():
    format = sim.finals("swiss", 16, 4, budget=2)
    first, second = sim.all_rounds(format, sim.by_seeding).rounds
    assert [each.draw.seats[0] for each in first] == [1, 2, 3, 4]
    assert [sorted(each.draw.seats) for each in second][:2] == [[1, 2, 3, 4], [5, 6, 7, 8]]


@settings(max_examples=10)
@given(strategies.integers(2, 60), sim.seats)
def test_a_bot_that_wins_every_table_comes_first(size, players):
    format = sim.finals("swiss", size, players)
    assert sim.order(format, sim.all_rounds(format, sim.by_seeding))[0] == 1


def played(seats, scores):
    return Fixture(Draw(seats), seats, sim.games_with([scores]))


def test_a_place_at_the_table_is_worth_even_steps_and_ties_split_them():
    format = sim.finals("swiss", 4, 4)
    standings = format.standings(History([[played((1, 2, 3, 4), [1, 9, 5, 5])]]))
    assert [(each.seeding, each.points) for each in standings] == [
        (2, 1),
        (3, 0.5),
        (4, 0.5),
        (1, 0),
    ]


def test_a_void_round_is_worth_the_mean_of_the_others():
    rounds = [
        [played((1, 2), [1, 0]), played((3, 4), [1, 0])],
        [played((1, 3), [0, 1]), played((2, 4), [1, 0])],
    ]
    standings = sim.finals("swiss", 4, 2).standings(History(rounds, disqualified={3}))
    assert [(each.seeding, each.points, each.games) for each in standings] == [
        (1, 2, 1),
        (2, 1, 2),
        (4, 0, 1),
    ]
