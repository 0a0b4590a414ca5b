"""A tally of many matches at once. It gives the ratings that adding them one by one would give."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from arena.ratings.elo import Integers
from arena.ratings.rated_match import RatedMatch
from arena.ratings.tally import Pair, Sums, Tally, Total, figures_of, sums_of, table_of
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
    return Tally(_sums(filter(None, in_the_end))), list(filter(None, parts))


def add_all(tally: Tally, matches: Iterable[RatedMatch]) -> None:
    """As `tally.add` for each, but matches of one shape, such as those of finals, go together."""
    alike = defaultdict(list)
    for match in matches:
        if match.fingerprints is None and len(set(match.players)) == len(match.players):
            alike[match.ranks.shape, match.deals.tobytes()].append(match)
        else:
            tally.add(match)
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


def _stacked(matches: Sequence[RatedMatch]) -> tuple[Integers, Integers, Integers]:
    """For each seat of each match: its player, totals and pairs."""
    (length, seats), players = matches[0].ranks.shape, np.array([at.players for at in matches])
    deals = np.unique(matches[0].deals, return_inverse=True)[1] + length * np.c_[: len(matches)]
    ranks, faulted = [at.ranks for at in matches], [at.faulted for at in matches]
    as_one = RatedMatch(range(seats), np.concatenate(ranks), np.concatenate(faulted), deals.ravel())
    duels, shape = as_one.duels, (len(matches), -1, seats, seats)
    totals, pairs = figures_of(
        duels.games.reshape(shape), duels.half_points.reshape(shape), length, seats
    )
    pairs[..., Pair.OPPONENT] = players[:, None, :]
    return players.ravel(), totals.reshape(-1, len(Total)), pairs.reshape(-1, seats, len(Pair))


def _sums(matches: Iterable[RatedMatch]) -> dict[int, Sums]:
    totals: dict[int, Integers] = defaultdict(lambda: np.zeros(len(Total), np.int64))
    owners, rows = [], []
    for pattern, tables in _by_pattern(matches):
        players = np.array(tables)
        for place, sums in sums_of(pattern).items():
            for player, times in Counter(players[:, place].tolist()).items():
                totals[player] += times * sums.totals
            pairs = np.tile(sums.pairs, (len(tables), 1))
            pairs[:, Pair.OPPONENT] = players[:, sums.pairs[:, Pair.OPPONENT]].ravel()
            owners.append(players[:, place].repeat(len(sums.pairs)))
            rows.append(pairs)
    all_owners = np.concatenate(owners)
    order = np.argsort(all_owners)
    in_order = sorted(totals)
    ends = np.searchsorted(all_owners[order], in_order, side="right")
    by_player = np.split(np.concatenate(rows)[order], ends[:-1])
    return {
        player: Sums(totals[player], _by_opponent(pairs))
        for player, pairs in zip(in_order, by_player, strict=True)
    }


def _by_pattern(matches: Iterable[RatedMatch]) -> Iterable[tuple[RatedMatch, list[list[int]]]]:
    """Short matches go in only a few ways. Gives each, for players 0, 1, …, and its tables."""
    found: dict[object, tuple[RatedMatch, list[list[int]]]] = {}
    for match in matches:
        players = sorted(set(match.players))
        places = tuple(map(players.index, match.players))
        key = (places, match.ranks.tobytes(), match.faulted.tobytes(), match.deals.tobytes())
        if key not in found:
            found[key] = (replace(match, players=places), [])
        found[key][1].append(players)
    # Each is let go in its turn, since a long match's duels take much memory.
    while found:
        yield found.popitem()[1]


def _by_opponent(pairs: Integers) -> Integers:
    opponents, at = np.unique(pairs[:, Pair.OPPONENT], return_inverse=True)
    summed = np.zeros((len(opponents), len(Pair)), np.int64)
    np.add.at(summed, at, pairs)
    summed[:, Pair.OPPONENT] = opponents
    return summed
