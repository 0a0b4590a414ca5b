"""Do the 95% intervals hold on real games? Splits a long run of house bots into parts.

Each part is rated alone, and its intervals are held against the rating from all the other parts.
"""

import argparse
import hashlib
from collections.abc import Iterable, Iterator, Sequence
from random import Random

import games
from arena.ratings.fit import fit
from arena.ratings.refereed import table_of_result
from arena.ratings.table import Table
from arena.ratings.tally import Tally
from bots import house
from bots.match import MatchSpec, Player
from bots.referee import Referee
from bots.seating import balanced_games


def long_run(
    referee: Referee, game: games.Game, names: Sequence[str], matches: int
) -> Iterator[Table]:
    """Short matches by the ladder's rules, at tables drawn from the given house bots."""
    rng, seats = Random(0), game.ladder_players
    # As on a ladder, a bot takes a second seat only if there are too few.
    field = [*range(len(names))] * -(-seats // len(names))
    for number in range(matches):
        table = rng.sample(field, seats)
        players = [
            Player(f"{names[bot]}#{place}", house.submission(game, names[bot]))
            for place, bot in enumerate(table)
        ]
        seed = hashlib.sha256(f"long run {number}".encode()).digest()
        length = 12 if 12 % balanced_games(seats) == 0 else balanced_games(seats)
        result = referee.play(MatchSpec(game.name, game.ladder_options, players, length, seed))
        yield table_of_result(game, table, result)


def coverage(tables: Sequence[Table], matches_per_part: int) -> tuple[float, int]:
    """The share of intervals that hold, and how many there are."""
    held = []
    for start in range(0, len(tables) - matches_per_part + 1, matches_per_part):
        end = start + matches_per_part
        part, rest = fit(_tally(tables[start:end])), fit(_tally([*tables[:start], *tables[end:]]))
        if part.keys() == rest.keys():  # otherwise the means of 1500 are of different fields
            held += [own.low <= rest[bot].elo <= own.high for bot, own in part.items()]
    return sum(held) / len(held), len(held)


def _tally(tables: Iterable[Table]) -> Tally:
    tally = Tally()
    for table in tables:
        tally.add(table)
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=150, help="of 12 games, for each game")
    matches = parser.parse_args().matches
    print("| Game | Games | Games in a part | Intervals | Held |\n|---|---|---|---|---|")
    with Referee() as referee:
        for game in games.available().values():
            tables = list(long_run(referee, game, house.names(game), matches))
            length = len(tables[0].ranks)
            for size in (5, 20):
                share, count = coverage(tables, size)
                cells = f"{matches * length:,} | {size * length} | {count} | {share:.1%}"
                print(f"| {game.title} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
