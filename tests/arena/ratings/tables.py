import numpy as np

from arena.ratings.rated_match import RatedMatch
from arena.ratings.tally import Tally
from benchmarks.simulation.games import play, random_players


def table(players, ranks, faulted=None, deals=None):
    ranks = np.array(ranks)
    faulted = np.zeros(ranks.shape, bool) if faulted is None else np.array(faulted, bool)
    return RatedMatch(players, ranks, faulted, np.array(deals or range(len(ranks))))


def duel(wins, losses, ties=0, players=(0, 1)):
    return table(players, [[1, 2]] * wins + [[2, 1]] * losses + [[1, 1]] * ties)


def tally_of(*tables):
    tally = Tally()
    for each in tables:
        tally.add(each)
    return tally


def season(seed, bots=8, seats=4, matches=30, games=20):
    rng = np.random.default_rng(seed)
    truth = rng.normal(1500, 150, bots)
    return [play(rng, random_players(rng, bots, seats), truth, games) for _ in range(matches)]
