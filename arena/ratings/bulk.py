"""A tally of many matches at once. It gives the ratings that adding them one by one would give."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from arena.ratings.elo import Integers
from arena.ratings.rated_match import RatedMatch
from arena.ratings.tally import Pair, Sums, Tally, Total, sums_of, table_of
from bots.repeats import Repeats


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
