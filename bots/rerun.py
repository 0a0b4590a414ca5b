"""One decision of a recorded game, run again in this process so that a debugger can follow it.

Nothing here is confined. It serves a bot's own author, and the site never imports it.
"""

import builtins
import contextlib
import inspect
import io
import pickle
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest import mock

import games
from bots.runner.loading import LIBRARY, Hook, load
from bots.runner.own_code import OwnCode
from bots.submission import Submission
from games.records import Record, states
from sandbox.folders import fill


def views_up_to(record: Record, index: int, game_number: int = 0) -> list[games.View]:
    """The view from which action `index` was chosen, after those of the seat's earlier choices."""
    views = []
    for state, _ in zip(states(record), range(index + 1), strict=False):
        state.game_number = game_number
        if record.bots:
            # A record lacks the anonymous numbers. These, too, stay with a bot through a match.
            state.bots = [sorted(record.bots).index(label) for label in record.bots]
        views.append(state.view(state.seat))
    *earlier, last = views
    asked = earlier[games.get(record.game, record.rules).opening_length(last.options) :]
    return [v for v in asked if v.seat == last.seat and len(v.legal_actions) > 1] + [last]


@contextlib.contextmanager
def loaded(submission: Submission, origin: Path | None) -> Iterator[Hook]:
    """The bot's `act`, imported as in the sandbox, with the same working directory.

    If `origin` still holds the same files, they are run in place: an editor's breakpoints go by
    path. A zip, or a file that Python could not read as it was saved, runs from a copy.
    """
    with tempfile.TemporaryDirectory(prefix="arena-") as scratch:
        folder = _home(submission, origin.resolve()) if origin else None
        if folder is None:
            folder = Path(scratch)
            fill(folder, submission.files)
        # A debugger has modules of its own, and the bot's competition may offer packages.
        installed = [path for path in sys.path if path not in ("", str(Path.cwd()))]
        with contextlib.chdir(folder), _as_on_site():
            act, _ = load(OwnCode(submission.entry), [*LIBRARY, *installed])
            yield act


@contextlib.contextmanager
def _as_on_site() -> Iterator[None]:
    """Text files are UTF-8, as they are not by default on Windows. Undoes the loader's changes."""
    usual, signature = open, inspect.signature(open)

    def open_(*arguments: Any, **options: Any) -> Any:
        given = signature.bind(*arguments, **options).arguments
        if "b" not in given.get("mode", "r") and given.get("encoding") in (None, "locale"):
            given["encoding"] = "utf-8"
        return usual(**given)

    with (
        mock.patch.multiple(builtins, open=open_, __import__=builtins.__import__),
        mock.patch.object(io, "open", open_),
        mock.patch.object(sys, "meta_path", sys.meta_path.copy()),
        mock.patch.multiple(
            pickle, Unpickler=pickle.Unpickler, load=pickle.load, loads=pickle.loads
        ),
    ):
        yield


def _home(submission: Submission, origin: Path) -> Path | None:
    folders = [origin, *origin.glob("*/"), *origin.glob("*/*/")] if origin.is_dir() else []
    for folder in [*folders, origin.parent]:
        if all(_holds(folder / name, data) for name, data in submission.files.items()):
            return folder
    return None


def _holds(path: Path, data: bytes) -> bool:
    if not path.is_file():
        return False
    return path.read_bytes().removeprefix(b"\xef\xbb\xbf").splitlines() == data.splitlines()
