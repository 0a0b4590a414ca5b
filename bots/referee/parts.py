"""Cutting a match into parts that can be played side by side, and give the same games.

Deals, seats and each game's `random` follow from the game's number. What links one game to the
next is the bots' memory, and the referee's count of their restarts and timeouts.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import games
from bots import seating
from bots.forgetful import is_forgetful
from bots.match import MatchSpec, PlayerReport
from bots.referee.log import Log


class NotSeparable(Exception):
    """A bot had to be stopped. Whether it forfeits depends on all the games before."""


def passes(spec: MatchSpec) -> list[range]:
    """The games' numbers in the order of play.

    No process may meet a deal twice, so each pass over the deals has new processes.
    """
    game, size = games.get(spec.game, spec.rules), len(spec.players)
    step = seating.block_size(game, size, game.setup(size, spec.options))
    return [range(first, spec.games, step) for first in range(min(step, spec.games))]


def parts(spec: MatchSpec, cores: int, sandboxed: bool) -> list[range] | None:
    """In the order of play. None if the match has to be played in one piece."""
    game, found = games.get(spec.game, spec.rules), passes(spec)
    if all(each.submission and is_forgetful(game, each.submission) for each in spec.players):
        found = [piece for numbers in found for piece in _pieces(numbers, cores)]
    elif not sandboxed:
        return None  # A bot could keep its memory in a file, from one pass to the next.
    return found if cores > 1 and len(found) > 1 else None


def _pieces(numbers: range, count: int) -> list[range]:
    cuts = sorted({len(numbers) * index // count for index in range(count + 1)})
    return [numbers[start:stop] for start, stop in pairwise(cuts)]


def joined(spec: MatchSpec, by_part: Sequence[tuple[range, PlayerReport]]) -> PlayerReport:
    """One player's reports, as if the parts had been played one after another."""
    log, faults = Log(spec.limits.log_kb * 1024), Counter[str]()
    for part, report in by_part:
        entries = report.log
        if part.start >= part.step:
            # In one piece, the bot would not have been loaded here.
            entries = [entry for entry in entries if entry.game is not None]
        elif part.start:
            for entry in entries:
                entry.game = part.start if entry.game is None else entry.game
        log.extend(entries)
        faults.update(report.faults)
    reports = [report for _, report in by_part]
    return PlayerReport(
        log.entries(),
        sum(report.cpu_seconds for report in reports),
        dict(faults),
        next((report.failure for report in reports if report.failure), None),
        sum(report.starting_seconds for report in reports),
    )
