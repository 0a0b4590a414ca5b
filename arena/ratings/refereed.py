"""A match as it comes from the referee, in the form that ratings need."""

from collections.abc import Sequence

import numpy as np

from arena.ratings.elo import Integers
from arena.ratings.table import Table
from bots.match import MatchResult
from bots.seating import block_size
from games import Game


def deal_numbers(game: Game, seats: int, games: int) -> Integers:
    return np.arange(games) // block_size(game, seats)


def table_of_result(game: Game, players: Sequence[int], result: MatchResult) -> Table:
    """`players` numbers the match's players, in the order of its spec."""
    shape = (len(result.games), len(players))
    ranks, faulted = np.zeros(shape, np.int64), np.zeros(shape, bool)
    for number, played in enumerate(result.games):
        ranks[number, played.seating] = played.record.ranks
        for fault in played.record.faults or ():
            faulted[number, played.seating[fault.seat]] = True
    return Table(players, ranks, faulted, deal_numbers(game, len(players), len(result.games)))
