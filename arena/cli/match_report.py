"""The outcome of a local match, as data and for the terminal."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from typing import Any

import games
from arena.cli.local import explained
from arena.cli.output import print_table, say
from arena.cli.spooled_match import SpooledMatch
from bots.logs import overflow, without_repeats
from bots.match import GameResult, LogEntry, PlayerReport
from bots.repeats import Repeats, remedy

_LOG_LINES = 10
# Below this the normal approximation to the win rate's error misleads.
_DEALS_FOR_MARGIN = 30


@dataclass
class _Spread:
    """Of a player's share of the wins on a deal, by Welford's method."""

    deals: int = 0
    mean: float = 0.0
    squares: float = 0.0

    def add(self, wins: list[float]) -> None:
        if wins:
            share, before = math.fsum(wins) / len(wins), self.mean
            self.deals += 1
            self.mean += (share - before) / self.deals
            self.squares += (share - before) * (share - self.mean)

    def margin(self) -> str:
        if self.deals < _DEALS_FOR_MARGIN or not self.squares:
            return ""
        return f" ±{196 * math.sqrt(self.squares) / self.deals:.1f}"


class _Totals:
    """One player's."""

    def __init__(self, index: int) -> None:
        self._index = index
        self.wins = Fraction()
        self.score = self.rank = 0
        self.of_all, self.of_new = _Spread(), _Spread()

    def add_deal(self, played: list[GameResult], are_new: list[bool]) -> None:
        wins = []
        for game in played:
            seat, ranks = game.seating.index(self._index), game.record.ranks
            self.score += game.record.scores[seat]
            self.rank += ranks[seat]
            wins.append(1 / ranks.count(1) if ranks[seat] == 1 else 0.0)
            if wins[-1]:
                self.wins += Fraction(1, ranks.count(1))
        self.of_all.add(wins)
        self.of_new.add([win for win, is_new in zip(wins, are_new, strict=True) if is_new])


class MatchReport:
    """It reads the games once, and keeps only sums."""

    def __init__(self, match: SpooledMatch) -> None:
        self._match = match
        self._totals = [_Totals(index) for index in range(len(match.spec.players))]
        repeats = Repeats()
        for _, deal in groupby(enumerate(match.games()), lambda at: at[0] // at[1].games_per_deal):
            played = [game for _, game in deal]
            prints = [game.fingerprint for game in played if game.fingerprint]
            repeats.is_varied |= len(prints) < len(played)
            are_new = [True] * len(played) if repeats.is_varied else repeats.note(prints)
            for totals in self._totals:
                totals.add_deal(played, are_new)
        # If the table has turned out to vary, its earlier repeats count after all.
        self._repeats = 0 if repeats.is_varied else repeats.count

    def summary(self) -> dict[str, Any]:
        match, count = self._match, self._match.spec.games
        players = zip(match.spec.players, self._totals, match.reports, strict=True)
        return {
            "games": count,
            "repeats": self._repeats,
            "sandboxed": match.sandboxed,
            "seconds": match.seconds,
            "bots": [
                {
                    "name": player.label,
                    "wins": float(totals.wins),
                    "mean_score": totals.score / count,
                    "mean_rank": totals.rank / count,
                    "cpu_ms": 1000 * report.cpu_seconds / count,
                    "faults": report.faults,
                    "log": _log_text(report.log),
                }
                for player, totals, report in players
            ],
        }

    def show(self, *, whole_logs: bool) -> None:
        match, bots = self._match, self.summary()["bots"]
        count, game = match.spec.games, match.spec.game
        say(f"{count:,} {'game' if count == 1 else 'games'} of {game} in {match.seconds:.1f} s\n")
        spreads = [each.of_new if self._repeats else each.of_all for each in self._totals]
        print_table(
            ["Bot", ">Wins", ">Mean score", ">Mean rank", ">CPU ms", "Faults"],
            (
                [
                    bot["name"],
                    f"{bot['wins'] / count:.1%}{spread.margin()}",
                    f"{bot['mean_score']:.1f}",
                    f"{bot['mean_rank']:.2f}",
                    f"{bot['cpu_ms']:.1f}",
                    ", ".join(f"{times} {kind}" for kind, times in bot["faults"].items()) or "-",
                ]
                for bot, spread in zip(bots, spreads, strict=True)
            ),
        )
        if 2 * (different := count - self._repeats) < count:
            say(f"\nThese are only {different:,} different games, and the rest repeat them.")
            say(remedy(games.get(game)))
        for player, report in zip(match.spec.players, match.reports, strict=True):
            _show_log(player.label, report, whole_logs)


def _show_log(label: str, report: PlayerReport, is_whole: bool) -> None:
    lines = _log_text(each for each in report.log if is_whole or each.kind == "print").splitlines()
    if lines:
        say(f"\n{label} printed:")
        say("\n".join(lines if is_whole else lines[:_LOG_LINES]))
    if len(lines) > _LOG_LINES and not is_whole:
        say(f"... and {len(lines) - _LOG_LINES:,} more lines, which --logs shows.")
    if lines and (missing := overflow(report.log)):
        say(f"{missing} Print less, or play fewer games.")
    if report.failure:
        say(f"\nFirst fault of {label}:\n{explained(report.failure)}")


def _log_text(log: Iterable[LogEntry]) -> str:
    lines = []
    for entry in without_repeats(log):
        moment = "loading" if entry.game is None else f"game {entry.game + 1}"
        if entry.action is not None:
            moment += f", move {entry.action + 1}"
        lines += [f"[{moment}] {line}\n" for line in entry.text.splitlines()]
    return "".join(lines)
