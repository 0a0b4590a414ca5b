"""Bots and games for your own scripts: to study, to test and to train. It needs no site."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import games
from arena.cli.shell import command_line
from arena.lab.loading import Act, Bot, Opponent

if TYPE_CHECKING:
    from arena.lab.all_seats import AllSeatsEnv
    from arena.lab.one_seat import OneSeatEnv

__all__ = ["gymnasium_env", "load_bot", "pettingzoo_env"]

_EXTRA = ("gymnasium", "pettingzoo")


def load_bot(game: games.Game | str, bot: Bot) -> Act:
    """A bot's `act`, in this process and unconfined. `bot` is a file, zip, folder or house:NAME."""
    return Act(_game(game), bot)


def pettingzoo_env(
    game: games.Game | str, players: int, options: Mapping[str, Any] | None = None
) -> "AllSeatsEnv":
    """A PettingZoo `AECEnv`, with an agent for each seat."""
    with _needing_the_extra():
        from arena.lab.all_seats import AllSeatsEnv
    return AllSeatsEnv(_game(game), players, options)


def gymnasium_env(
    game: games.Game | str, opponents: Sequence[Opponent], options: Mapping[str, Any] | None = None
) -> "OneSeatEnv":
    """A Gymnasium `Env` for one seat. Each other seat has a bot, or a function like its `act`."""
    with _needing_the_extra():
        from arena.lab.one_seat import OneSeatEnv
    return OneSeatEnv(_game(game), opponents, options)


def _game(game: games.Game | str) -> games.Game:
    return game if isinstance(game, games.Game) else games.get(game)


@contextmanager
def _needing_the_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        if error.name not in _EXTRA:
            raise
        # Not `pip install botarena[rl]`, which may look for a package of that name on PyPI.
        install = command_line(sys.executable, "-m", "pip", "install", *_EXTRA)
        message = f"The environments need the extra botarena[rl]. To add it, run:\n  {install}"
        raise ModuleNotFoundError(message, name=error.name) from None
