"""A tally of many matches at once. It gives the ratings that adding them one by one would give."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from arena.ratings.elo import Integers
from arena.ratings.rated_match import RatedMatch
from arena.ratings.tally import Pair, Sums, Tally, Total, figures_of, table_of
from bots.repeats import Repeats

# Few enough that their duels stay in the processor's cache.
_GAMES_AT_ONCE = 4000


def tally_of(matches: Sequence[RatedMatch]) -> tuple[Tally, list[RatedMatch]]:
    """A tally to fit, but not to add to, and the parts that counted when they were played."""
    tables: dict[tuple[int, ...], Repeats] = defaultdict(Repeats)
    parts: list[RatedMatch | None] = []
    for match in matches:
        counts = match.note_in(tables[table_of(match.players)]) if match.fingerprints else [True]
        parts.append(match if all(counts) else match.only(counts) if any(counts) else None)
    # Once a table has turned out to vary, its earlier repeats count too.
    varied = {table for table, repeats in tables.items() if repeats.is_varied}
    in_the_end = (
        match if table_of(match.players) in varied else part
        for match, part in zip(matches, parts, strict=True)
    )
    _add_together(tally := Tally(), filter(None, in_the_end))
    return tally, list(filter(None, parts))


def add_all(tally: Tally, matches: Sequence[RatedMatch]) -> None:
    """As `tally.add` for each."""
    for match in matches:
        if match.fingerprints is not None:
            tally.add(match)
    _add_together(tally, (match for match in matches if match.fingerprints is None))


def _add_together(tally: Tally, matches: Iterable[RatedMatch]) -> None:
    """Every game counts. Matches of one shape, such as those of finals, are summed at once."""
    alike = defaultdict(list)
    for match in matches:
        alike[_places(match), match.deals.tobytes()].append(match)
    for group in alike.values():
        size = max(1, _GAMES_AT_ONCE // len(group[0].ranks))
        stacks = (_stacked(group[first : first + size]) for first in range(0, len(group), size))
        players, totals, pairs = map(np.concatenate, zip(*stacks, strict=True))
        order = np.argsort(players)
        each, starts = np.unique(players[order], return_index=True)
        for player, own in zip(each.tolist(), np.split(order, starts[1:]), strict=True):
            rows = pairs[own].reshape(-1, len(Pair))
            tally.players.setdefault(player, Sums()).add(
                totals[own].sum(axis=0), _by_opponent(rows[rows[:, Pair.GAMES] > 0])
            )


def _places(match: RatedMatch) -> tuple[int, ...]:
    """By position, the first position of its player. A house bot may have several."""
    return tuple(map(match.players.index, match.players))


def _stacked(matches: Sequence[RatedMatch]) -> tuple[Integers, Integers, Integers]:
    """For each player of each match: its number, totals and pairs."""
    length, seats = matches[0].ranks.shape
    deals = np.unique(matches[0].deals, return_inverse=True)[1] + length * np.c_[: len(matches)]
    ranks, faulted = [at.ranks for at in matches], [at.faulted for at in matches]
    places = _places(matches[0])
    duels = RatedMatch(places, np.concatenate(ranks), np.concatenate(faulted), deals.ravel()).duels
    players = np.array([at.players for at in matches])[:, duels.players]
    size = len(duels.players)
    shape = (len(matches), -1, size, size)
    totals, pairs = figures_of(
        duels.games.reshape(shape), duels.half_points.reshape(shape), length, seats
    )
    pairs[..., Pair.OPPONENT] = players[:, None, :]
    return players.ravel(), totals.reshape(-1, len(Total)), pairs.reshape(-1, size, len(Pair))


def _by_opponent(pairs: Integers) -> Integers:
    opponents, at = np.unique(pairs[:, Pair.OPPONENT], return_inverse=True)
    summed = np.zeros((len(opponents), len(Pair)), np.int64)
    np.add.at(summed, at, pairs)
    summed[:, Pair.OPPONENT] = opponents
    return summed
