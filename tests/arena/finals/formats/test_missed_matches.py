"""No entry gains from games that it did not play, whatever the rulings and their order."""

from dataclasses import replace

import pytest
from hypothesis import given, settings, strategies

from arena.finals import formats
from arena.finals.formats import FILLER, Draw, Fixture, History
from tests.arena.finals.formats import simulated as sim

STEPS = strategies.lists(
    strategies.tuples(
        strategies.sampled_from(["play", "disqualify", "reinstate", "withdraw", "rejudge"]),
        strategies.integers(0, 2),
    ),
    max_size=12,
)


def played(draw, history, play):
    if draw.is_bye:
        return Fixture(draw)
    seated = tuple(FILLER if history.is_out(each) else each for each in draw.seats)
    return Fixture(draw, seated, play(Draw(seated)))


def next_round(format, history, play):
    if len(history.rounds) == len(format.matches_by_round()) or not format.active(history):
        return history
    fixtures = [played(draw, history, play) for draw in format.draw(history)]
    return replace(history, rounds=[*history.rounds, fixtures])


def rejudged(format, history, finalist, play):
    rounds = [
        [played(at.draw, history, play) if finalist in at.draw.seats else at for at in fixtures]
        for fixtures in history.rounds
    ]
    return replace(history, rounds=rounds[:1] if format.is_bracket else rounds)


def after(format, steps, play):
    """The weakest three get the rulings, and all who were disqualified come back at the end."""
    history = History()
    for step, index in steps:
        finalist = format.plan.finalists[-1 - index]
        if step == "play":
            history = next_round(format, history, play)
        elif step == "rejudge":
            history = rejudged(format, history, finalist, play)
        elif step == "withdraw":
            history = replace(history, withdrawn={*history.withdrawn, finalist})
        else:
            others = {*history.disqualified} - {finalist}
            out = others | {finalist} if step == "disqualify" else others
            history = replace(history, disqualified=out)
    for _ in format.matches_by_round():
        history = next_round(format, history, play)
    return replace(history, disqualified=set())


@pytest.mark.parametrize("name", formats.FORMATS)
@settings(max_examples=40)
@given(strategies.integers(4, 8), strategies.integers(2, 4), STEPS, sim.seeds)
def test_no_sequence_of_rulings_rewards_absence(name, size, players, steps, seed):
    format = sim.finals(name, size, players, budget=8 if name != "swiss" else 3)
    history = after(format, steps, sim.by_chance(seed))
    standings = format.standings(history)
    on_games_alone = {
        each.seeding: each for each in replace(format, has_forfeits=False).standings(history)
    }
    idle = [each for each in standings if not each.games]
    assert standings[len(standings) - len(idle) :] == idle
    assert not any(map(format.wins_prize, idle))
    ever_out = {size - index for step, index in steps if step in ("disqualify", "withdraw")}
    assert {each.seeding for each in standings if each.missed} <= ever_out
    for each in standings:
        tables = [at for fixtures in history.rounds for at in fixtures if each.seeding in at.seated]
        if name == "swiss":
            won = [format._table_points(at.games)[at.seated.index(each.seeding)] for at in tables]
            assert each.points == pytest.approx(float(sum(won)), abs=1e-4)
        if each.games:
            unforfeited = on_games_alone[each.seeding].elo
            assert each.elo < unforfeited if each.missed else each.elo == unforfeited
    if format.is_bracket:
        for earlier, later in zip(history.rounds, history.rounds[1:], strict=False):
            absent = {each for at in earlier for each in at.absent}
            assert absent.isdisjoint(sim.appearances([later]))


@pytest.mark.parametrize("name", ["ladder", "round-robin", "swiss"])
@settings(max_examples=25)
@given(strategies.integers(4, 8), strategies.integers(2, 4), strategies.data())
def test_having_its_defeats_struck_out_lifts_no_entry(name, size, players, data):
    format = sim.finals(name, size, players, budget=8 if name != "swiss" else 3, games=1)
    whole = sim.all_rounds(format, sim.by_seeding)
    finalist = data.draw(strategies.integers(2, size))
    out = History(disqualified={finalist})

    def lost(at):
        return finalist in at.seated and any(0 < each < finalist for each in at.seated)

    def without(at):
        return played(at.draw, out, sim.by_seeding) if lost(at) else at

    struck = History([[*map(without, fixtures)] for fixtures in whole.rounds])
    before, now = (
        next(each for each in format.standings(history) if each.seeding == finalist)
        for history in (whole, struck)
    )
    assert now.points <= before.points if name == "swiss" else now.rank >= before.rank


@pytest.mark.parametrize("name", formats.FORMATS)
@settings(max_examples=25)
@given(strategies.integers(2, 17), strategies.integers(2, 7), sim.seeds)
def test_without_rulings_nothing_is_forfeited(name, size, players, seed):
    format = sim.finals(name, size, players, budget=8 if name != "swiss" else 3)
    history = sim.all_rounds(format, sim.by_chance(seed))
    on_games_alone = replace(format, has_forfeits=False)
    assert format.standings(history) == on_games_alone.standings(history)


def test_a_knockout_counts_the_match_that_an_entry_was_due_at_and_no_later_one():
    format = sim.finals("knockout", 8, 2)
    history = replace(next_round(format, History(), sim.by_seeding), disqualified={1, 8})
    for _ in range(2):
        history = next_round(format, history, sim.by_seeding)
    standings = format.standings(replace(history, disqualified=set()))
    assert {each.seeding: each.missed for each in standings if each.missed} == {1: 1}


def test_a_missed_round_lowers_what_a_void_round_is_worth():
    def table(seats, seated, scores):
        return [Fixture(Draw(seats), seated, sim.games_with([scores]))]

    rounds = [table((1, 2), (1, 2), [1, 0]), table((1, 2), (0, 2), [0, 1])]
    history = History([*rounds, table((1, 3), (1, 3), [1, 0])], disqualified={3})
    assert sim.finals("swiss", 3, 2).standings(history)[0].points == 1.5


def test_a_missed_round_loses_a_tie_on_points():
    def table(seats, seated):
        return Fixture(Draw(seats), seated, sim.by_seeding(Draw(seated)))

    first = [table((1, 3), (1, 3)), table((2, 4), (2, 4))]
    second = [table((1, 4), (1, 4)), table((2, 3), (2, 0))]
    standings = sim.finals("swiss", 4, 2).standings(History([first, second]))
    assert [(each.seeding, each.points) for each in standings[2:]] == [(4, 0), (3, 0)]
