"""A bot as a function that may be shown any position, in any order."""

import os
from collections.abc import Callable
from typing import Any, NamedTuple

import msgspec

import games
from arena.cli.local import load_players
from bots import in_process

Bot = str | os.PathLike[str]
Opponent = Bot | Callable[[Any], object]


class _Seen(NamedTuple):
    table: tuple[object, ...]
    history: list[games.Move]
    number: int


class Act:
    """In a match, a bot may keep notes under `view.game_number`, as `expert` does.

    A script seldom sets that. So a view that does not follow from the seat's last gets a new one.
    """

    def __init__(self, game: games.Game, bot: Bot) -> None:
        (player,) = load_players(game, [os.fspath(bot)])
        assert player.submission is not None
        self.label = player.label
        self._bot = in_process.load(player.submission)
        self._seen: dict[int, _Seen] = {}
        self._latest = -1
        self._seals = game.state.sealed_moves is not games.State.sealed_moves

    def __call__(self, view: games.View) -> Any:
        # The referee never asks for a forced move, so a bot need not cope with one.
        if len(view.legal_actions) == 1:
            return view.legal_actions[0]
        if not view.legal_actions:
            raise ValueError(f"Seat {view.seat} has no decision to make in this view.")
        answer = self._bot.act(self._numbered(view))
        return games.normalise(answer) if isinstance(answer, str) else answer

    def game_over(self, view: games.View) -> None:
        """Calls the bot's own, if it has one."""
        self._bot.game_over(self._numbered(view))
        del self._seen[view.seat]

    def __repr__(self) -> str:
        return f"<act of {self.label}>"

    def _numbered(self, view: games.View) -> games.View:
        table = view.game_number, view.players, view.options.copy()
        history, last = list(view.history), self._seen.get(view.seat)
        if last and last.table == table and self._goes_on(last.history, history, view.seat):
            number = last.number
        else:
            number = self._latest = max(view.game_number, self._latest + 1)
        self._seen[view.seat] = _Seen(table, history, number)
        return msgspec.structs.replace(view, game_number=number)

    def _goes_on(self, before: list[games.Move], now: list[games.Move], seat: int) -> bool:
        if len(now) <= len(before) or not self._seals:
            return len(now) > len(before) and now[: len(before)] == before
        # A rival's sealed move may have come to light since.
        return all(
            old == new or old.seat == new.seat != seat
            for old, new in zip(before, now, strict=False)
        )
