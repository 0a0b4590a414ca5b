"""Runs a trusted bot in this process, unconfined and with no clock.

The runner's loader takes a whole process for one bot. Here, what it changes is put in place for
each call and taken away again, so that bots meet neither each other's modules nor the caller's.
That makes a call unsafe while another thread imports a module or opens a relative path.
"""

import builtins
import os
import pickle
import shutil
import sys
import tempfile
from collections.abc import Callable
from multiprocessing.util import Finalize
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from bots.runner import loading
from bots.runner.own_code import OwnCode
from bots.runner.package_imports import PROVIDED
from bots.runner.problems import Mistake
from bots.submission import Submission, SubmissionError

__all__ = ["LoadedBot", "load"]

_T = TypeVar("_T")

# Besides the modules and the working folder, this is what loading a bot may change.
_SETTINGS = (
    *((vars(sys), name) for name in ("argv", "path", "meta_path", "path_importer_cache")),
    *((vars(pickle), name) for name in ("Unpickler", "load", "loads")),
    (vars(builtins), "__import__"),
)
_PURE_UNPICKLER = vars(pickle)["_Unpickler"]


def load(submission: Submission) -> "LoadedBot":
    """Raises `SubmissionError` if it has no fit `act`, and whatever its own code raises."""
    return LoadedBot(submission)


class LoadedBot:
    def __init__(self, submission: Submission) -> None:
        self._surroundings = _Surroundings(submission)
        try:
            self._act, self._game_over = self._surroundings.load(submission.entry)
        except Mistake as mistake:
            raise SubmissionError(str(mistake)) from None

    def act(self, view: Any) -> Any:
        """The bot's answer, unchecked. `State.apply` checks it."""
        return self._surroundings.call(self._act, view)

    def game_over(self, view: Any) -> None:
        if self._game_over:
            self._surroundings.call(self._game_over, view)


class _Surroundings:
    """One bot's files, working folder, modules and ways of importing."""

    def __init__(self, submission: Submission) -> None:
        root = Path(tempfile.mkdtemp(prefix="arena-bot-")).resolve()
        # Unlike `weakref.finalize`, this runs as a pool's worker ends, and never in a fork.
        Finalize(self, shutil.rmtree, (root, True), exitpriority=0)
        for name, content in submission.files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(content)
        self._root = self._folder = str(root)
        self._needs_folder = True
        self._has_one_file = len(submission.files) == 1
        sources = (name.removesuffix(".py") for name in submission.files if name.endswith(".py"))
        self._packages = {part for name in sources for part in name.split("/")} - PROVIDED
        self._packages -= {"__main__"}
        self._modules: dict[str, ModuleType] = {}
        self._names: set[str] = set()
        """The names in `sys.modules` that mean one thing to the bot and another outside it."""
        self._modules_outside = -1
        self._settings = [owner[name] for owner, name in _SETTINGS]
        self._settings[:4] = [], [path for path in sys.path if path], sys.meta_path.copy(), {}

    def load(self, entry: str) -> tuple[loading.Hook, loading.Hook | None]:
        def run(entry: str) -> tuple[loading.Hook, loading.Hook | None]:
            before, find_class = sys.modules.copy(), _PURE_UNPICKLER.find_class
            try:
                return loading.load(OwnCode(entry), sys.path.copy())
            finally:
                _PURE_UNPICKLER.find_class = find_class
                # A file such as statistics.py takes the place of the library's.
                ousted = {n: m for n, m in before.items() if sys.modules.get(n) is not m}
                outside.update(ousted)
                self._names.update(ousted)

        outside: dict[str, ModuleType] = {}
        try:
            return self.call(run, entry)
        finally:
            sys.modules.update(outside)
            # A lone file has nothing beside it to open, and moving is most of a call's cost.
            self._needs_folder = not self._has_one_file

    def call(self, function: Callable[[Any], _T], argument: object) -> _T:
        modules = sys.modules
        if len(modules) != self._modules_outside:
            self._names.update(n for n in list(modules) if n.partition(".")[0] in self._packages)
        outside = {name: modules.pop(name) for name in self._names if name in modules}
        modules.update(self._modules)
        count = len(modules)
        folder = os.getcwd() if self._needs_folder else None  # noqa: PTH109 (for speed)
        self._swap_settings()
        try:
            if folder:
                os.chdir(self._folder)
            return function(argument)
        finally:
            self._swap_settings()
            if folder:
                self._folder = os.getcwd()  # noqa: PTH109
                os.chdir(folder)
            if len(modules) != count or not self._modules:
                self._names.update(n for n, m in list(modules.items()) if self._is_own(m))
            self._modules = {name: modules.pop(name) for name in self._names if name in modules}
            modules.update(outside)
            self._modules_outside = len(modules)

    def _swap_settings(self) -> None:
        settings = self._settings
        for index, (owner, name) in enumerate(_SETTINGS):
            owner[name], settings[index] = settings[index], owner[name]

    def _is_own(self, module: object) -> bool:
        if type(module) is not ModuleType:
            return False
        # A folder without __init__.py has no file, but its list of folders shows where it is.
        place = vars(module).get("__file__") or repr(vars(module).get("__path__"))
        return os.path.basename(self._root) in str(place)  # noqa: PTH119 (for speed)
