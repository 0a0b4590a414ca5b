"""The outcome of a local match, as data and for the terminal."""

import math
from collections import defaultdict
from collections.abc import Iterable
from itertools import compress
from statistics import fmean, pstdev
from typing import Any

import games
from arena.cli.local import explained
from arena.cli.output import print_table, say
from bots.logs import overflow, without_repeats
from bots.match import LogEntry, MatchResult, MatchSpec
from bots.repeats import Repeats, all_or_none, remedy

_LOG_LINES = 10
# Below this the normal approximation to the win rate's error misleads.
_DEALS_FOR_MARGIN = 30


def summary(spec: MatchSpec, result: MatchResult) -> dict[str, Any]:
    return {
        "games": len(result.games),
        "repeats": _counts(result).count(False),
        "sandboxed": result.sandboxed,
        "seconds": result.seconds,
        "bots": [_bot_summary(spec, result, index) for index in range(len(spec.players))],
    }


def _bot_summary(spec: MatchSpec, result: MatchResult, index: int) -> dict[str, Any]:
    seated = [(game.record, game.seating.index(index)) for game in result.games]
    report = result.players[index]
    return {
        "name": spec.players[index].label,
        "wins": math.fsum(_wins(result, index)),
        "mean_score": fmean(record.scores[seat] for record, seat in seated),
        "mean_rank": fmean(record.ranks[seat] for record, seat in seated),
        "cpu_ms": 1000 * report.cpu_seconds / len(seated),
        "faults": report.faults,
        "log": _log_text(report.log),
    }


def _wins(result: MatchResult, index: int) -> list[float]:
    """The player's share of each game's win."""
    return [
        1 / game.record.ranks.count(1) if game.record.ranks[game.seating.index(index)] == 1 else 0
        for game in result.games
    ]


def _log_text(log: Iterable[LogEntry]) -> str:
    lines = []
    for entry in without_repeats(log):
        moment = "loading" if entry.game is None else f"game {entry.game + 1}"
        if entry.action is not None:
            moment += f", move {entry.action + 1}"
        lines += [f"[{moment}] {line}\n" for line in entry.text.splitlines()]
    return "".join(lines)


def show(spec: MatchSpec, result: MatchResult, *, whole_logs: bool) -> None:
    bots = [_bot_summary(spec, result, index) for index in range(len(spec.players))]
    count, counts = len(result.games), _counts(result)
    say(f"{count:,} {'game' if count == 1 else 'games'} of {spec.game} in {result.seconds:.1f} s\n")
    print_table(
        ["Bot", ">Wins", ">Mean score", ">Mean rank", ">CPU ms", "Faults"],
        (
            [
                bot["name"],
                _win_rate(_wins(result, index), counts, result.games[0].games_per_deal),
                f"{bot['mean_score']:.1f}",
                f"{bot['mean_rank']:.2f}",
                f"{bot['cpu_ms']:.1f}",
                ", ".join(f"{times} {kind}" for kind, times in bot["faults"].items()) or "-",
            ]
            for index, bot in enumerate(bots)
        ),
    )
    if 2 * (different := sum(counts)) < count:
        say(f"\nThese are only {different:,} different games, and the rest repeat them.")
        say(remedy(games.get(spec.game)))
    for bot, report in zip(bots, result.players, strict=True):
        printed = _log_text(entry for entry in report.log if entry.kind == "print")
        lines = (bot["log"] if whole_logs else printed).splitlines()
        if lines:
            say(f"\n{bot['name']} printed:")
            say("\n".join(lines if whole_logs else lines[:_LOG_LINES]))
        if len(lines) > _LOG_LINES and not whole_logs:
            say(f"... and {len(lines) - _LOG_LINES:,} more lines, which --logs shows.")
        if lines and (missing := overflow(report.log)):
            say(f"{missing} Print less, or play fewer games.")
        if report.failure:
            say(f"\nFirst fault of {bot['name']}:\n{explained(report.failure)}")


def _counts(result: MatchResult) -> list[bool]:
    """By game, whether it is evidence, and no mere repeat."""
    fingerprints = all_or_none(game.fingerprint for game in result.games)
    return Repeats().note(fingerprints) if fingerprints else [True] * len(result.games)


def _win_rate(wins: list[float], counts: list[bool], games_per_deal: int) -> str:
    by_deal = defaultdict(list)
    for number, win in compress(enumerate(wins), counts):
        by_deal[number // games_per_deal].append(win)
    deals = list(map(fmean, by_deal.values()))
    rate = f"{fmean(wins):.1%}"
    if len(deals) < _DEALS_FOR_MARGIN or not (spread := pstdev(deals)):
        return rate
    return f"{rate} ±{196 * spread / math.sqrt(len(deals)):.1f}"
