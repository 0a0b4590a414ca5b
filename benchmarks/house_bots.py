"""How often each house bot wins against a table of copies of another, in the real sandbox."""

import argparse
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

import games
from bots import house
from bots.match import MatchSpec, Player, limits_for
from bots.referee import Referee
from bots.seating import balanced_games, block_size
from bots.submission import Submission, read_upload

STEPS = ("step1", "step2", "step3")
"""The tutorial's bots. The first is also the usual yardstick for No Thanks!"""


@dataclass(frozen=True)
class Showing:
    """How one bot did."""

    wins: float
    """Its share of the games, with a shared win split."""
    margin: float
    """Half the width of that share's 95% interval."""
    cpu_ms: float
    """Per game."""
    games: int


def contenders(game: games.Game) -> dict[str, Submission]:
    steps = zip(STEPS, house.tutorial_sources(game), strict=False)
    tutorial = {name: read_upload(f"{name}.py", source) for name, source in steps}
    return {name: house.submission(game, name) for name in house.names(game)} | tutorial


def measure(
    referee: Referee,
    game: games.Game,
    bot: str,
    rival: str,
    seats: int,
    at_least: int,
    options: Mapping[str, Any] | None = None,
) -> Showing:
    known, cycle = contenders(game), balanced_games(seats)
    players = [Player(bot, known[bot])]
    players += [Player(f"{rival}#{copy}", known[rival]) for copy in range(1, seats)]
    count = cycle * math.ceil(at_least / cycle)
    seed = f"benchmark {bot} {rival} {seats}".encode()
    options = options or {}
    result = referee.play(MatchSpec(game.name, options, players, count, seed, limits_for(game)))
    for report in result.players:
        if report.failure:
            raise RuntimeError(f"A house bot faulted: {report.failure}")
    wins = [
        (played.record.ranks[played.seating.index(0)] == 1) / played.record.ranks.count(1)
        for played in result.games
    ]
    by_deal = np.reshape(wins, (-1, block_size(game, seats, options))).mean(axis=1)
    margin = 1.96 * by_deal.std() / math.sqrt(len(by_deal))
    return Showing(by_deal.mean(), margin, 1000 * result.players[0].cpu_seconds / count, count)


def table(referee: Referee, game: games.Game, args: argparse.Namespace) -> Iterator[str]:
    sizes = args.seats or game.players[:3]
    rivals = [name for name in (*house.names(game), STEPS[0]) if name in contenders(game)]
    options = game.parse_options(args.option)
    yield (
        f"| {game.title}: `{args.bot}` against | " + " | ".join(f"{n} seats" for n in sizes) + " |"
    )
    yield "|---" * (len(sizes) + 1) + "|"
    cpu = dict.fromkeys(sizes, 0.0)
    for rival in args.against or [name for name in rivals if name != args.bot]:
        cells = []
        for seats in sizes:
            shown = measure(referee, game, args.bot, rival, seats, args.games, options)
            cpu[seats] = max(cpu[seats], shown.cpu_ms)
            cells.append(f"{shown.wins:.1%} ±{100 * shown.margin:.1f} ({shown.wins * seats:.2f}×)")
        yield f"| `{rival}` | {' | '.join(cells)} |"
    yield "| CPU a game, at most | " + " | ".join(f"{ms:.1f} ms" for ms in cpu.values()) + " |\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", action="append", help="by default, the two that have an expert")
    parser.add_argument("--bot", default="expert", help=f"a house bot, or one of {STEPS}")
    parser.add_argument("--against", action="append", help="by default, each of the others")
    parser.add_argument("--seats", type=int, action="append")
    parser.add_argument("--option", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--games", type=int, default=200, help="at least so many for each cell")
    args = parser.parse_args()
    with Referee() as referee:
        for name in args.game or ("no-thanks", "menorah"):
            for line in table(referee, games.get(name), args):
                print(line, flush=True)


if __name__ == "__main__":
    main()
