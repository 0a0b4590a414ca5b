"""Each finalist's figures, which the formats put in order."""

from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from operator import is_

import msgspec
import numpy as np

from arena.finals.formats.history import Fixture, History, Plan
from arena.finals.formats.totals import Totals
from arena.ratings.elo import ELO_PER_LOGIT, Floats, logistic
from arena.ratings.fit import fit
from arena.ratings.rated_match import RatedMatch
from arena.ratings.tally import Pair

_LARGEST_DROP = 10_000


class Placing(msgspec.Struct, kw_only=True):
    """A row of the standings, as it is stored and archived."""

    seeding: int
    rank: int = 0
    games: int = 0
    elo: float | None = None
    low: float | None = None
    high: float | None = None
    error: float | None = None
    share: float | None = None
    """The percentage of its duels that it won."""
    wins: float = 0
    mean_score: float | None = None
    faults: int = 0
    missed: int = 0
    """Matches that went ahead while it was out. They count as lost in its Elo and points."""
    points: float | None = None
    """Swiss only, as is `opponents_points`."""
    opponents_points: float | None = None
    note: str = ""


def unranked_placings(plan: Plan, history: History, missed: Counter[int]) -> list[Placing]:
    """A row for each finalist who has not left, in order of seeding."""
    totals = _totals(plan, history)
    tally, sums, matches = totals.tally, totals.sums, totals.matches
    estimates = fit(tally)
    active = (each for each in plan.finalists if not history.is_out(each))
    placings = [Placing(seeding=each, missed=missed[each]) for each in active]
    for placing in placings:
        if (estimate := estimates.get(placing.seeding)) is None:
            continue
        placing.games, placing.elo, placing.error = estimate.games, estimate.elo, estimate.error
        placing.low, placing.high = estimate.low, estimate.high
        if placing.missed:
            rivals = [other.elo for each, other in estimates.items() if each != placing.seeding]
            attended = matches[placing.seeding] / (matches[placing.seeding] + placing.missed)
            placing.elo, placing.low, placing.high = (
                _after_forfeits(elo, np.array(rivals), attended)
                for elo in (estimate.elo, estimate.low, estimate.high)
            )
        pairs = tally.players[placing.seeding].pairs.sum(axis=0).tolist()
        placing.share = round(50 * pairs[Pair.HALF_POINTS] / pairs[Pair.GAMES], 2)
        won, score, faults, played = sums[placing.seeding].tolist()
        # Its games leave repeats out, and its wins are shown as a share of those.
        placing.wins, placing.faults = round(won * (estimate.games / played), 2), int(faults)
        placing.mean_score = round(score / played, 2)
    return placings


def _totals(plan: Plan, history: History) -> Totals:
    """Always in the order of the tables, which decides who is credited with a repeated game."""
    memo, fixtures = history.memo, history.fixtures
    made_for = (plan, frozenset(history.disqualified))
    is_start = len(memo.fixtures) <= len(fixtures) and all(map(is_, memo.fixtures, fixtures))
    if memo.totals is None or memo.made_for != made_for or not is_start:
        memo.fixtures, memo.made_for, memo.totals = (), made_for, Totals.of(len(plan.finalists))

    def played(among: Sequence[Fixture]) -> list[tuple[RatedMatch, Floats]]:
        rated = (
            (games.for_rating(seated), games.scores) for seated, games in history.counted(among)
        )
        return [
            (replace(match, fingerprints=None) if plan.counts_repeats else match, scores)
            for match, scores in rated
        ]

    over = list(takewhile(lambda fixture: fixture.is_over, fixtures))
    memo.totals, memo.fixtures = memo.totals.plus(played(over[len(memo.fixtures) :])), over
    return memo.totals.plus(played(fixtures[len(over) :]))


def _after_forfeits(elo: float, rivals: Floats, attended: float) -> float:
    """The rating that wins as many duels in the whole schedule as `elo` does in a part of it.

    The rivals' ratings stay as they are: nobody gains from a game that was not played.
    """

    def share(rating: float) -> float:
        return float(logistic((rating - rivals) / ELO_PER_LOGIT).mean())

    drops = range(_LARGEST_DROP)
    return round(elo - bisect(drops, -attended * share(elo), key=lambda by: -share(elo - by)), 2)


def ranked_by_elo(placings: list[Placing]) -> list[Placing]:
    """Equal ratings share a rank. Those with no games that count come last."""
    placings = sorted(placings, key=lambda placing: (placing.elo is None, -(placing.elo or 0)))
    for index, placing in enumerate(placings):
        level = index > 0 and placing.elo == placings[index - 1].elo
        placing.rank = placings[index - 1].rank if level else index + 1
    return placings


def ranked_in_order(placings: list[Placing]) -> list[Placing]:
    for rank, placing in enumerate(placings, 1):
        placing.rank = rank
    return placings
