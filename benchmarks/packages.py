"""What scipy, scikit-learn and pandas cost the bots that use them, and those that do not."""

import argparse
import os
import statistics
import subprocess
import sys
import time

import msgspec

from benchmarks.baselines.observations import BOTS
from benchmarks.harness.reporting import print_table
from benchmarks.simple_match import simple_match
from bots.match import MatchResult
from bots.referee import Referee
from sandbox import interpreter

_PACKAGES = ("pandas", "scikit-learn", "scipy")
_GAME, _GAMES, _ROUNDS = "no-thanks", 60, 41
_IMPORTS = "import pandas, scipy, sklearn.ensemble; scipy.optimize, scipy.stats"
_TIMED = f"""
import time
def timed():
    began = time.process_time()
    {_IMPORTS}
    print(time.process_time() - began)
"""
_IN_ACT = f"{_TIMED}\ndef act(view):\n    timed()\n    return view.legal_actions[0]"


def _play(referee: Referee, packages: tuple[str, ...], bot: str, seed: int = 0) -> MatchResult:
    spec = simple_match(_GAME, _GAMES, bytes([seed]), bot)
    result = referee.play(msgspec.structs.replace(spec, packages=packages))
    if failure := result.players[0].failure:
        raise RuntimeError(failure)
    return result


def _report_matches(referee: Referee) -> None:
    simple = BOTS[_GAME][0]
    tables = {
        "No packages offered": ((), simple),
        "The same again, to show the noise": ((), simple),
        "Offered, and no bot uses them": (_PACKAGES, simple),
        "Offered, and the first bot imports them": (_PACKAGES, f"{_IMPORTS}\n{simple}"),
    }
    rounds = [[_play(referee, *each, seed) for each in tables.values()] for seed in range(_ROUNDS)]
    rows = []
    for index, name in enumerate(tables):
        pairs = [(played[index], played[0]) for played in rounds]
        ratios = [
            [one.seconds / usual.seconds for one, usual in pairs],
            [one.players[0].cpu_seconds / usual.players[0].cpu_seconds for one, usual in pairs],
            [one.players[1].cpu_seconds / usual.players[1].cpu_seconds for one, usual in pairs],
        ]
        milliseconds = statistics.median(one.seconds for one, _ in pairs) * 1000
        medians = (f"{statistics.median(each):.2f}" for each in ratios)
        rows.append([name, f"{milliseconds:.0f} ms", *medians])
    ratios_of = ["… against the first row", "First bot's CPU", "Second bot's CPU"]
    print_table([f"{_GAMES} games, {referee.mode} mode", "A match", *ratios_of], rows)


def _report_imports(referee: Referee) -> None:
    def charged(bot: str) -> float:
        return float(_play(referee, _PACKAGES, bot).players[0].log[0].text.split()[0])

    command = [sys.executable, "-c", f"import numpy\n{_TIMED}\ntimed()"]
    usual = float(subprocess.check_output(command, env=interpreter.environment()))
    times = {
        "In an ordinary Python": usual,
        "At the top of a bot": charged(f"{_TIMED}\ntimed()\n{BOTS[_GAME][0]}"),
        "Inside `act`": charged(_IN_ACT),
    }
    rows = [[name, f"{cpu * 1000:.2f} ms", f"1/{usual / cpu:,.0f}"] for name, cpu in times.items()]
    print_table(["The same imports", "CPU", "Share"], rows)


def report() -> None:
    """Prints medians of interleaved rounds, on one core."""
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    with Referee() as referee:
        referee.warm_up()
        began = time.perf_counter()
        _play(referee, _PACKAGES, _IN_ACT)
        print(f"The first match that uses them takes {time.perf_counter() - began:.1f} s.\n")
        _report_matches(referee)
        print()
        _report_imports(referee)


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    report()
