"""Whether `arena tune` finds a planted constant's best value, and how often it claims too much."""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from benchmarks.simulation.tuning import tune

_BOT = """LIMIT = {}


def act(view):
    return "take" if view.card - view.pot <= LIMIT else "pass"
"""
_PLANTED, _RANGE = 28, "LIMIT=0..30"
_LIKELY_BEST = range(10, 17)


def _arena(*arguments: object) -> Any:
    command = [sys.executable, "-m", "arena.cli", *map(str, arguments), "--json"]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def planted(folder: Path, runs: int, budget: list[object]) -> None:
    (bot := folder / "bot.py").write_text(_BOT.format(_PLANTED))
    print(f"No Thanks!: a bot that takes any card that costs up to LIMIT = {_PLANTED}.\n")
    print("| Seed | Found | Gain | Seconds |\n|---|---|---|---|")
    for seed in range(runs):
        started = time.monotonic()
        found = _arena("tune", "no-thanks", bot, "--vary", _RANGE, "--seed", seed, *budget)
        gain = f"{found['elo']:+.0f} ({found['low']:+.0f} to {found['high']:+.0f})"
        seconds = time.monotonic() - started
        print(f"| {seed} | {found['values']['LIMIT']} | {gain} | {seconds:.0f} |", flush=True)


def truth(folder: Path, games: int) -> None:
    """By `arena play`, so that it owes nothing to the search."""
    print(f"\n| LIMIT | Mean rank in the same {games:,} deals |\n|---|---|")
    rivals = ["house:starter", "house:guide", "house:expert"]
    for limit in _LIKELY_BEST:
        (bot := folder / "fixed.py").write_text(_BOT.format(limit))
        played = _arena("play", "no-thanks", bot, *rivals, "--games", games, "--seed", "truth")
        print(f"| {limit} | {played['bots'][0]['mean_rank']:.3f} |", flush=True)


def false_claims(runs: int) -> None:
    print(f"\n| The constant changes | Gains claimed in {runs} simulated runs |\n|---|---|")
    for what, changes_play in (("nothing", False), ("every game, but not the strength", True)):
        results = (
            tune("X = 0.5", ["X=0..1"], lambda x: 0, 4000, seed, changes_play=changes_play)
            for seed in range(runs)
        )
        claims = sum(each.comparison.conclusion.low > 0 for each in results)
        print(f"| {what} | {claims} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="of the planted constant")
    parser.add_argument("--seconds", type=float, default=55, help="for each of them")
    parser.add_argument("--games", type=int, help="in place of --seconds, on a busy machine")
    parser.add_argument("--truth", type=int, default=6000, help="games for each value, or 0")
    parser.add_argument("--simulated", type=int, default=100, help="runs for each row")
    args = parser.parse_args()
    budget = ["--games", args.games] if args.games else ["--seconds", args.seconds]
    with tempfile.TemporaryDirectory() as folder:
        if args.runs:
            planted(Path(folder), args.runs, budget)
        if args.truth:
            truth(Path(folder), args.truth)
    if args.simulated:
        false_claims(args.simulated)


if __name__ == "__main__":
    main()
