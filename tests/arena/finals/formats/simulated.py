"""Finals between imaginary bots of known strength."""

from collections import Counter
from itertools import combinations

import numpy as np
from hypothesis import strategies

from arena.finals import formats
from arena.finals.formats import FILLER, Fixture, History, Plan
from arena.finals.formats.history import Games

sizes = strategies.one_of(strategies.integers(1, 20), strategies.integers(1, 200))
seats = strategies.integers(2, 7)
seeds = strategies.binary(min_size=32, max_size=32)


@strategies.composite
def fields(draw, most=200):
    """The entrant behind each finalist, where some entrants have several."""
    size = min(draw(sizes), most)
    shared = draw(strategies.lists(strategies.integers(0, 2), max_size=min(size, 8)))
    return tuple(draw(strategies.permutations([*shared, *range(3, 3 + size - len(shared))])))


def finals(name, entrants, players, seed=bytes(32), *, budget=None, games=2, prize_places=3):
    entrants = tuple(range(entrants)) if isinstance(entrants, int) else entrants
    plan = Plan(
        format=name,
        players=players,
        games=games,
        budget=budget or formats.FORMATS[name].default_budget(len(entrants), players),
        prize_places=prize_places,
        lower_is_better=False,
        entrants=entrants,
    )
    return formats.load(plan, seed)


def games_with(scores, faulted=None):
    scores = np.array(scores, float)
    faulted = np.zeros(scores.shape, bool) if faulted is None else np.array(faulted)
    worth = np.where(faulted, -np.inf, scores)
    return Games(scores, 1 + (worth[:, None, :] > worth[:, :, None]).sum(axis=2), faulted, 1)


def by_seeding(draw):
    """The better seed always wins, and the filler always loses."""
    return games_with([[-(finalist or 10_000) for finalist in draw.seats]])


def by_chance(seed, games=2, elo=None):
    """With Gumbel noise, each pair's result follows the Elo curve exactly."""
    rng = np.random.default_rng(list(seed))

    def play(draw):
        strengths = [(elo or {}).get(finalist, 0) * np.log(10) / 400 for finalist in draw.seats]
        return games_with(rng.gumbel(size=(games, len(draw.seats))) + strengths)

    return play


def next_round(format, history, play):
    fixtures = [
        Fixture(draw) if draw.is_bye else Fixture(draw, draw.seats, play(draw))
        for draw in format.draw(history)
    ]
    return History([*history.rounds, fixtures], history.withdrawn, history.disqualified)


def all_rounds(format, play):
    history = History()
    for _ in format.matches_by_round():
        history = next_round(format, history, play)
    return history


def tables(rounds):
    """The finalists at each table, without fillers."""
    return [
        [each for each in fixture.draw.seats if each != FILLER]
        for fixtures in rounds
        for fixture in fixtures
    ]


def appearances(rounds):
    return Counter(finalist for table in tables(rounds) for finalist in table)


def meetings(rounds):
    return Counter(pair for table in tables(rounds) for pair in combinations(sorted(table), 2))


def entrants_are_apart(format, rounds):
    return all(len({*map(format.plan.entrant, table)}) == len(table) for table in tables(rounds))


def order(format, history):
    return [placing.seeding for placing in format.standings(history)]
