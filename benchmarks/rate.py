"""Is `arena rate` as quick for many short matches as for long ones, and `arena play` flat?"""

import json
import random
import tempfile
from pathlib import Path

from benchmarks.harness.reporting import print_table
from benchmarks.harness.site import ARENA
from benchmarks.harness.usage import usage

_BOTS = 50


def write_results(path: Path, matches: int, games: int, seats: int, shuffled: bool) -> None:
    rng = random.Random(0)
    with path.open("w") as file:
        for match in range(matches):
            table = rng.sample(range(_BOTS), seats)
            for game in range(games):
                luck = [rng.gauss(bot / _BOTS, 1) for bot in table]
                line = {
                    "match": match,
                    "bots": [f"someone/bot{bot}@1" for bot in table],
                    "ranks": [1 + sum(other > own for other in luck) for own in luck],
                    "deal": game // seats,
                }
                moves = (
                    {} if shuffled else {"opening": rng.randrange(99), "moves": rng.randrange(9)}
                )
                file.write(json.dumps(line | moves) + "\n")


def main() -> None:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "results.jsonl")
        for shape in ((2500, 200, 4, True), (50_000, 1, 4, True), (50_000, 1, 2, False)):
            write_results(path, *shape)
            rows.append([*shape, f"{usage([*ARENA, 'rate', path])[0]:.1f}"])
    print_table(["Matches", "Games in each", "Seats", "Shuffled", "`arena rate`, CPU s"], rows)
    print()
    play = [*ARENA, "play", "no-thanks", "house:starter", "house:random", "house:random", "--games"]
    peaks = [[games, f"{usage([*play, games])[1]:.0f}"] for games in (2000, 20_000)]
    print_table(["Games", "`arena play`, peak MB"], peaks)


if __name__ == "__main__":
    main()
