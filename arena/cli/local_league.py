"""Plays a league's matches on all cores of this machine, and shows its tables."""

import contextlib
import time
from collections import Counter, deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from random import Random

import msgspec

import games
from arena.cli import local
from arena.cli.output import live_table, print_table, say
from arena.cli.rated_play import Faults, Played, play_rated
from arena.cli.rating_rows import HEADINGS, table_rows
from arena.cli.referees import OutOfTime, Referees
from arena.ratings.batches import batch_seed
from arena.ratings.elo import Estimate
from arena.ratings.league import Fixture, League
from bots.match import MatchSpec, Player, unique_labels
from bots.repeats import remedy
from bots.submission.names import shown

_MARKS = {"ahead": "", "equal": "=", "open": "?"}
_MOST_COLUMNS = 10


def labelled_by_path(players: Sequence[Player], arguments: Sequence[str]) -> list[Player]:
    """Files of one name in several folders go by their paths, which say more than `#2`."""
    paths = [Path(argument) for argument in arguments]
    namesakes = Counter(path.name for path in set(paths))
    names = [
        shown(path.as_posix()) if namesakes[path.name] > 1 else player.label
        for player, path in zip(players, paths, strict=True)
    ]
    return list(map(Player, unique_labels(names), (player.submission for player in players)))


class LocalLeague:
    def __init__(self, template: MatchSpec, seats: int, margin: float) -> None:
        """The template's players are all the bots, and its games are the most to play."""
        self._template, self._seats = template, seats
        self._labels = [player.label for player in template.players]
        rng = Random(batch_seed(template.seed, -1))
        self._league = League(len(self._labels), seats, template.games, rng, margin)
        self._ending: str | None = None
        self._seconds = 0.0
        self.faults = Faults()

    def play(self, referees: Referees, deadline: float, records: Path | None) -> None:
        started = time.monotonic()
        with contextlib.ExitStack() as stack:
            file = stack.enter_context(records.open("wb")) if records else None
            show = stack.enter_context(live_table(HEADINGS))
            try:
                self._play(referees, deadline, file.write if file else None, show)
            except OutOfTime:
                self._ending = "time"
            except KeyboardInterrupt:
                self._ending = "interrupt"
        self._league.look()
        self._seconds = time.monotonic() - started

    def ratings(self) -> dict[str, Estimate]:
        return {self._labels[bot]: rating for bot, rating in self._league.ratings.items()}

    def outcome(self) -> str:
        league = self._league
        played = f"{league.games:,} {'game' if league.games == 1 else 'games'}"
        if league.is_settled:
            said = f"The order is settled, after {played}."
        else:
            game = games.get(self._template.game)
            reasons = {
                "budget": f"the budget of {played} is spent. --games raises it.",
                "time": f"the time ran out after {played}. --seconds allows more.",
                "interrupt": f"you stopped it after {played}.",
                "benched": "too few bots can play without faults.",
                "repeats": f"more games would only repeat these. {remedy(game)}",
            }
            said = f"The order is not settled: {reasons[str(self._ending)]}"
        if idle := [label for bot, label in enumerate(self._labels) if bot not in league.ratings]:
            said += f"\nThese have not played: {', '.join(idle)}."
        return said

    def show(self) -> None:
        league, marks = self._league, self._marks()
        if league.ratings:
            say(f"{self._template.game} at {self._seats} seats, in {self._seconds:.1f} s\n")
            print_table(HEADINGS, table_rows(self.ratings(), marks))
            legend = {
                "=": f"= As strong as the next bot, to within {league.margin:g} Elo.",
                "?": "? These games cannot tell the bot from the next one.",
                "benched": "A benched bot faulted in most games of three matches in a row.",
            }
            if needed := [text for mark, text in legend.items() if mark in marks]:
                say("\n".join(["", *needed]))
            self._show_head_to_head()
        say(self.outcome())

    def _play(
        self,
        referees: Referees,
        deadline: float,
        write: Callable[[bytes], object] | None,
        show: Callable[[str, list[Sequence[object]]], None],
    ) -> None:
        league = self._league
        waiting: deque[tuple[Fixture, Future[Played]]] = deque()
        while True:
            show(self._headline(), table_rows(self.ratings(), self._marks()))
            for fixture in league.fixtures():
                job = referees.submit(play_rated, self._spec(fixture), write is not None)
                waiting.append((fixture, job))
            if ending := league.ending:
                self._ending = ending
                return
            fixture, job = waiting.popleft()
            played = referees.result(job, deadline)
            league.add(replace(played.table, players=fixture.players))
            self.faults.add(played, [self._labels[bot] for bot in fixture.players])
            if write:
                write(played.records)

    def _spec(self, fixture: Fixture) -> MatchSpec:
        players, seen = [], Counter[int]()
        for bot in fixture.players:
            seen[bot] += 1
            player = self._template.players[bot]
            further_seat = f"*{seen[bot]}" if seen[bot] > 1 else ""
            players.append(Player(player.label + further_seat, player.submission))
        seed = batch_seed(self._template.seed, fixture.number)
        name = local.match_name(seed, self._labels)
        return msgspec.structs.replace(
            self._template, players=players, games=fixture.games, seed=seed, match=name
        )

    def _headline(self) -> str:
        league = self._league
        return f"{league.games:,} games of at most {league.most_games:,}. Ctrl-C stops it."

    def _marks(self) -> list[str]:
        league = self._league
        marks = {upper: _MARKS[gap] for (upper, _), gap in league.gaps.items()}
        return [
            "benched" if bot in league.benched else marks.get(bot, "") for bot in league.ratings
        ]

    def _show_head_to_head(self) -> None:
        order = list(self._league.ratings)
        rivals, rows = order[:_MOST_COLUMNS], []
        for rank, bot in enumerate(order, 1):
            shares = self._league.head_to_head(bot)
            cells = [f"{100 * shares[each]:.0f}" if each in shares else "-" for each in rivals]
            rows.append([rank, self._labels[bot], *cells])
        say("\nHead to head: how often, in %, the row's bot finished ahead of the column's\n")
        print_table([">#", "Bot", *(f">{rank}" for rank in range(1, len(rivals) + 1))], rows)
        say()
