import math
from itertools import combinations

import pytest
from hypothesis import example, given, settings, strategies

from arena.finals.formats import FILLER, Fixture, History
from tests.arena.finals.formats import simulated as sim


def drawn(format):
    """Even draws do not look at results, so nothing needs to be played."""
    rounds = []
    for _ in format.matches_by_round():
        rounds.append([Fixture(draw) for draw in format.draw(History(rounds))])
    return rounds


@pytest.mark.pitfall("helper bots fed a leader")
@settings(max_examples=20)
@given(sim.fields(), sim.seats, strategies.integers(1, 8), sim.seeds)
def test_all_play_equally_often_at_full_tables_with_one_seat_per_entrant(
    entrants, players, budget, seed
):
    format = sim.finals("ladder", entrants, players, seed, budget=budget)
    rounds = drawn(format)
    played = sim.appearances(rounds)
    assert played.keys() == set(format.plan.finalists)
    assert len(set(played.values())) == 1 and budget / 2 < played[1] <= budget
    assert {len(each.draw.seats) for fixtures in rounds for each in fixtures} == {players}
    assert sim.entrants_are_apart(format, rounds)
    assert [len(fixtures) for fixtures in rounds] == format.matches_by_round()


@settings(max_examples=15)
@given(sim.sizes, sim.seats, sim.seeds)
@example(200, 7, bytes(32))
def test_a_field_that_fills_a_table_needs_no_filler(size, players, seed):
    first = sim.finals("ladder", max(size, players), players, seed).draw(History())
    assert not any(FILLER in draw.seats for draw in first)


def test_results_do_not_steer_the_ladder_finals_draw():
    format = sim.finals("ladder", 9, 4)
    one = sim.next_round(format, History(), sim.by_seeding)
    other = sim.next_round(format, History(), sim.by_chance(b"x"))
    assert format.draw(one) == format.draw(other)
    assert format.draw(one) != sim.finals("ladder", 9, 4, b"other").draw(one)


def test_one_who_has_left_is_not_drawn():
    draws = sim.finals("ladder", 6, 3).draw(History([], withdrawn={2}, disqualified={5}))
    assert {seat for draw in draws for seat in draw.seats} - {FILLER} == {1, 3, 4, 6}


@given(sim.fields(most=9), sim.seats)
def test_a_small_round_robin_plays_each_possible_table_once(entrants, players):
    format = sim.finals("round-robin", entrants, players)
    seats = min(players, len(set(entrants)))
    possible = [
        list(table)
        for table in combinations(format.plan.finalists, seats)
        if len({*map(format.plan.entrant, table)}) == seats
    ]
    assert sorted(map(sorted, sim.tables(drawn(format)))) == possible
    assert format.matches_by_round() == [len(possible)]


@pytest.mark.parametrize(("size", "players"), [(13, 4), (10, 5), (30, 3), (41, 4), (60, 7)])
def test_in_a_balanced_design_every_pair_meets_about_equally_often(size, players):
    format = sim.finals("round-robin", size, players)
    rounds = drawn(format)
    met = sim.meetings(rounds)
    mean = met.total() / math.comb(size, 2)
    assert not format.is_complete and len(met) == math.comb(size, 2)
    assert all(abs(count - mean) <= 2.5 for count in met.values())
    assert len(set(sim.appearances(rounds).values())) == 1


def test_two_hundred_on_a_small_budget_meet_nobody_twice():
    rounds = drawn(sim.finals("round-robin", 200, 4, budget=8))
    assert set(sim.meetings(rounds).values()) == {1}
    assert set(sim.appearances(rounds).values()) == {8}
