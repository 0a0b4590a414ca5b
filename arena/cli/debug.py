"""`arena debug`."""

import bdb
import contextlib
import importlib
import io
import pdb
import random
import sys
import traceback
from pathlib import Path
from typing import Annotated

import msgspec
import typer

import games
from arena.cli import local
from arena.cli.output import WRITING, BadInput, notice, say
from bots import rerun
from bots.runner import loading
from bots.runner.loading import Hook
from bots.runner.problems import Mistake
from games.records import Record, RecordError
from sandbox import SandboxError


class _Debugger(pdb.Pdb):
    def set_quit(self) -> None:
        """Plain pdb would go on as if `act` had returned None."""
        super().set_quit()
        raise typer.Exit


def register(app: typer.Typer) -> None:
    app.command(rich_help_panel=WRITING)(debug)


def debug(
    bot: local.BotArgument,
    file: local.RecordsArgument,
    number: Annotated[
        int | None, typer.Option("--game", metavar="N", min=1, help="The game, counted from 1.")
    ] = None,
    move: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="The move, counted from 1 as in replays.")
    ] = None,
    use_pdb: Annotated[bool, typer.Option("--pdb", help="Stop at act's first line.")] = False,
    warm_up: Annotated[
        bool, typer.Option(help="First show the bot its earlier decisions in the game, silently.")
    ] = True,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1, help="For its random numbers.")] = 0,
) -> None:
    """Re-run one decision of a recorded game, without the sandbox, for a debugger.

    Without --move it takes the first fault. Status 1 if the bot crashes or answers illegally.
    """
    records = local.read_records(file)
    game_index, index = _choose(records, number, move)
    record = records[game_index]
    game_number = sum(other.match == record.match for other in records[:game_index])
    try:
        *earlier, view = rerun.views_up_to(record, index, game_number)
    except RecordError as error:
        raise BadInput(f"Game {game_index + 1} of {file} is wrong: {error}") from None
    if not view.legal_actions:
        raise BadInput(f"Game {game_index + 1} was over before move {index + 1}.")
    (player,) = local.load_players(games.get(record.game, record.rules), [bot])
    assert player.submission is not None
    _introduce(record, game_index, view)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe on Windows cannot take every character that a bot prints.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        _seed(seed)
        with rerun.loaded(player.submission, Path(bot) if Path(bot).exists() else None) as act:
            _warm_up(act, earlier if warm_up else [])
            legal = view.legal_actions.copy()
            answer = _ask(act, view, use_pdb)
    except Mistake as mistake:
        raise BadInput(str(mistake)) from None
    except bdb.BdbQuit:
        raise typer.Exit from None
    except (typer.Exit, SandboxError):
        raise
    except (Exception, SystemExit) as error:
        _print_traceback(error)
        raise typer.Exit(1) from None
    is_legal = isinstance(answer, str) and games.normalise(answer) in legal
    say(f"\nact returned {answer!r}" + ("." if is_legal else f", but must return one of {legal}."))
    raise typer.Exit(0 if is_legal else 1)


def _choose(records: list[Record], number: int | None, move: int | None) -> tuple[int, int]:
    """The indexes of the record and of its action."""
    if number is not None and number > len(records):
        raise BadInput(f"There is no game {number}: the file holds {len(records)}.")
    candidates = range(len(records)) if number is None else [number - 1]
    if move is None:
        for index in candidates:
            record = records[index]
            # A fault in game_over comes after the last action, so it has no decision to re-run.
            if faults := [f.action for f in record.faults if f.action != len(record.actions)]:
                return index, min(faults)
        raise BadInput("No decision has a fault. Choose one with --game N --move N.")
    if move > (moves := len(records[candidates[0]].actions)):
        raise BadInput(f"There is no move {move}: game {candidates[0] + 1} has {moves}.")
    return candidates[0], move - 1


def _introduce(record: Record, game_index: int, view: games.View) -> None:
    index = len(view.history)
    who = f"seat {view.seat}" + (f" ({record.bots[view.seat]})" if record.bots else "")
    faults = [f for f in record.faults if f.seat == view.seat and f.action <= index]
    did = f"had a fault: {faults[0].kind}" if faults else f"played {record.actions[index]!r}"
    say(f"Game {game_index + 1}, move {index + 1}: {who} {did}.\n")
    for name, value in msgspec.structs.asdict(view).items():
        say(f"  view.{name} = {f'[{index} moves]' if name == 'history' else repr(value)}")
    say()


def _seed(seed: int) -> None:
    import numpy as np

    random.seed(seed)
    np.random.seed(seed)


def _warm_up(act: Hook, views: list[games.View]) -> None:
    """Rebuilds what the bot keeps in its globals, without its prints and `breakpoint()`s."""
    hook, sys.breakpointhook = sys.breakpointhook, lambda *args, **kwargs: None
    for view in views:
        try:
            with contextlib.redirect_stdout(io.StringIO()):
                act(view)
        except Exception as error:
            notice(f"At move {len(view.history) + 1}, on the way there, act raised {error!r}.")
    sys.breakpointhook = hook


def _ask(act: Hook, view: games.View, use_pdb: bool) -> object:
    if not use_pdb:
        return act(view)
    try:
        return _Debugger().runcall(act, view)
    except typer.Exit:
        raise
    except Exception as error:
        _print_traceback(error)
        pdb.post_mortem(error.__traceback__)
        raise typer.Exit(1) from None


def _print_traceback(error: BaseException) -> None:
    ours = {__file__, *(module.__file__ for module in (rerun, loading, contextlib, bdb, importlib))}
    frames = error.__traceback__
    while frames and ((file := frames.tb_frame.f_code.co_filename) in ours or "<frozen" in file):
        frames = frames.tb_next
    notice("".join(traceback.format_exception(type(error), error, frames)).rstrip())
