"""What the finalists' matches add up to."""

from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass

import numpy as np

from arena.ratings.bulk import add_all
from arena.ratings.elo import Floats
from arena.ratings.rated_match import RatedMatch, split_wins
from arena.ratings.tally import Tally, table_of


@dataclass(frozen=True)
class Totals:
    tally: Tally
    sums: Floats
    """By seeding: wins, score, faults and games."""
    matches: Counter[int]

    @classmethod
    def of(cls, finalists: int) -> "Totals":
        return cls(Tally(), np.zeros((finalists + 1, 4)), Counter())

    def plus(self, played: Sequence[tuple[RatedMatch, Floats]]) -> "Totals":
        """With these matches and their scores too. It copies only what they change."""
        players = {player for match, _ in played for player in match.players}
        tables = {table_of(match.players) for match, _ in played}
        old = self.tally
        tally = Tally(
            old.players | {at: deepcopy(old.players[at]) for at in players & old.players.keys()},
            old.tables | {at: deepcopy(old.tables[at]) for at in tables & old.tables.keys()},
        )
        totals = Totals(tally, self.sums.copy(), self.matches.copy())
        add_all(tally, [match for match, _ in played])
        for match, scores in played:
            columns = [split_wins(match.ranks), scores, match.faulted, np.ones_like(match.ranks)]
            totals.sums[list(match.players)] += np.stack(columns, axis=-1).sum(axis=0)
            totals.matches.update(match.players)
        return totals
