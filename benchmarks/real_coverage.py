"""Do the 95% intervals hold on real games? Splits a long run of house bots into parts.

Each part is rated alone, and its intervals are held against the whole run's ratings.
"""

import argparse
import hashlib
import math
from collections.abc import Iterable, Iterator, Sequence
from random import Random

import games
from arena.ratings.elo import CENTRE
from arena.ratings.fit import fit
from arena.ratings.rated_match import RatedMatch, rated_result
from arena.ratings.tally import Tally
from bots import house
from bots.match import MatchSpec, Player, limits_for
from bots.referee import Referee
from bots.seating import balanced_games

_PARTS = (5, 10, 30)


def long_run(
    referee: Referee, game: games.Game, names: Sequence[str], matches: int
) -> Iterator[RatedMatch]:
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
        spec = MatchSpec(game.name, game.ladder_options, players, length, seed, limits_for(game))
        yield rated_result(table, referee.play(spec))


def coverage(
    tables: Sequence[RatedMatch], matches_per_part: int, anchor: int, splits: int = 10
) -> float:
    """The share of intervals that hold, over several ways of splitting the run."""
    truth, held = fit(_tally(tables), {anchor: CENTRE}), []
    # A part is itself in the whole, and so lies closer to it than to the truth, by this factor.
    closer = math.sqrt(1 - matches_per_part / len(tables))
    for seed in range(splits):
        shuffled = Random(seed).sample(tables, len(tables))
        for end in range(matches_per_part, len(tables) + 1, matches_per_part):
            part = fit(_tally(shuffled[end - matches_per_part : end]), {anchor: CENTRE})
            if part.pop(anchor, None):
                for bot, own in part.items():
                    held.append(abs(own.elo - truth[bot].elo) <= closer * (own.high - own.elo))
    return sum(held) / len(held)


def _tally(tables: Iterable[RatedMatch]) -> Tally:
    tally = Tally()
    for table in tables:
        tally.add(table)
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=150, help="of 12 games, for each game")
    parser.add_argument("games", nargs="*", default=list(games.available()), help="by default, all")
    arguments = parser.parse_args()
    matches = arguments.matches
    print("| Game | Games | " + " | ".join(f"Parts of {size} matches" for size in _PARTS) + " |")
    print("|---" * (2 + len(_PARTS)) + "|")
    with Referee() as referee:
        for game in map(games.get, arguments.games):
            tables = list(long_run(referee, game, house.names(game), matches))
            anchor = house.names(game).index(next(iter(house.anchors(game))))
            cells = " | ".join(f"{coverage(tables, size, anchor):.1%}" for size in _PARTS)
            print(f"| {game.title} | {matches * len(tables[0].ranks):,} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
