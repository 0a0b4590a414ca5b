"""Is `arena rate` as quick for many short matches as for long ones, and `arena play` flat?"""

import json
import os
import random
import subprocess
import tempfile
from pathlib import Path

from benchmarks.harness.reporting import print_table
from benchmarks.harness.site import ARENA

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


def usage(*arguments: object, env: dict[str, str] | None = None) -> tuple[float, float]:
    """A command's CPU seconds, and the peak memory of its largest process in MB."""
    command = [*ARENA, *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, env=env) as process:
        _, status, used = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"arena {arguments[0]} failed.")
    return used.ru_utime + used.ru_stime, used.ru_maxrss / 1024


def main() -> None:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "results.jsonl")
        for shape in ((2500, 200, 4, True), (50_000, 1, 4, True), (50_000, 1, 2, False)):
            write_results(path, *shape)
            rows.append([*shape, f"{usage('rate', path)[0]:.1f}"])
    print_table(["Matches", "Games in each", "Seats", "Shuffled", "`arena rate`, CPU s"], rows)
    print()
    bots = ["no-thanks", "house:starter", "house:random", "house:random", "--seed", 1]
    peaks = [
        [games, f"{usage('play', *bots, '--games', games)[1]:.0f}"] for games in (2000, 20_000)
    ]
    print_table(["Games", "`arena play`, peak MB"], peaks)


if __name__ == "__main__":
    main()
