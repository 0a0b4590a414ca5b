"""Does a bot that uses half its time ever time out while the CPUs are oversubscribed?"""

import argparse
import contextlib
import os
import subprocess
import sys
from collections import Counter

import msgspec

from benchmarks.harness.reporting import print_table
from benchmarks.simple_match import simple_match
from bots.match import Limits
from bots.referee import Referee

# It spreads half its budget over its first ten decisions of each game.
_HALF_ITS_TIME = """
import time
def act(view):
    if sum(move.seat == view.seat for move in view.history) < 10:
        end = time.process_time() + {seconds}
        while time.process_time() < end:
            pass
    return "pass"
"""
# It ends by itself if this process is killed.
_BUSY_LOOP = f"import os\nwhile os.getppid() == {os.getpid()}: sum(range(100_000))"


def report(games: int, load: int, time_ms: int) -> None:
    bot = _HALF_ITS_TIME.format(seconds=time_ms / 1000 / 2 / 10)
    spec = simple_match("no-thanks", games, b"busy host", bot)
    with contextlib.ExitStack() as cleanup, Referee() as referee:
        for core in [*os.sched_getaffinity(0)] * load:
            hog = cleanup.enter_context(subprocess.Popen([sys.executable, "-c", _BUSY_LOOP]))
            cleanup.callback(hog.kill)
            os.sched_setaffinity(hog.pid, {core})
        result = referee.play(msgspec.structs.replace(spec, limits=Limits(time_ms)))
    faults = sum((Counter(player.faults) for player in result.players), Counter())
    print_table(
        ["Busy loops a core", "Games", "The bot's CPU a game", "Wall time a game", "Faults"],
        [
            [
                load,
                games,
                f"{result.players[0].cpu_seconds / games * 1000:.0f} ms of {time_ms}",
                f"{result.seconds / games * 1000:.0f} ms",
                dict(faults) or 0,
            ]
        ],
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--time-ms", type=int, default=100, help="the limit for each game")
    parser.add_argument("--load", type=int, default=4, help="busy loops for each core")
    arguments = parser.parse_args()
    report(arguments.games, arguments.load, arguments.time_ms)
