"""Imports a bot from the working directory, much as `python bot.py` would find its modules."""

import importlib.util
import inspect
import os
import sys
import sysconfig
import types
from collections.abc import Callable
from pathlib import Path
from typing import Any

from bots.runner.problems import Mistake

Hook = Callable[[Any], object]

_PROVIDED = sys.stdlib_module_names | {"numpy", "games"}
# Python has loaded these before it looks in a script's folder, so they cannot be shadowed.
_BUILT_IN = {*sys.builtin_module_names, "abc", "codecs", "encodings", "io", "os", "site", "stat"}
_LIBRARY = [
    sysconfig.get_path("stdlib"),
    *(path for path in sys.path if Path(path).name in ("lib-dynload", "DLLs")),
]


def load(entry: str) -> tuple[Hook, Hook | None]:
    """The bot's `act`, and its `game_over` if it has one."""
    path = Path.cwd() / entry
    # A bot called random.py still means the standard module when it says `import random`.
    is_clash = path.stem in _PROVIDED or path.stem == "__main__"
    name = "__bot__" if is_clash or "." in path.stem else path.stem
    folder = str(path.parent)
    sys.path[:] = [*_LIBRARY, folder] if is_clash else [folder, *_LIBRARY]
    sys.argv[:] = [entry]
    if not is_clash:
        _forget(_own_modules())

    module = types.ModuleType(name)
    module.__file__ = str(path)
    module.__spec__ = importlib.util.spec_from_file_location(name, path)
    sys.modules[name] = module
    exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))

    act, game_over = vars(module).get("act"), vars(module).get("game_over")
    if not callable(act):
        raise Mistake("no-act", f"{entry} defines no function named act.", file=entry)
    # A variable of that name is common in game code, and is no hook.
    game_over = game_over if callable(game_over) else None
    for hook in filter(None, (act, game_over)):
        _check_signature(hook)
    return act, game_over


def _own_modules() -> set[str]:
    names = os.listdir()  # noqa: PTH208 (only the names are wanted)
    packages = {
        name for name in names if name in sys.modules and Path(name, "__init__.py").exists()
    }
    return ({name[:-3] for name in names if name.endswith(".py")} | packages) - _BUILT_IN


def _forget(packages: set[str]) -> None:
    """Make way for the bot's modules of the same names as preloaded ones."""
    for package in packages & sys.modules.keys():
        for name in [name for name in sys.modules if name.partition(".")[0] == package]:
            del sys.modules[name]


def _check_signature(hook: Hook) -> None:
    if not isinstance(hook, types.FunctionType):
        return
    code = hook.__code__
    required = code.co_argcount - len(hook.__defaults__ or ())
    takes_one = code.co_argcount >= 1 or code.co_flags & inspect.CO_VARARGS
    if required > 1 or not takes_one or code.co_kwonlyargcount > len(hook.__kwdefaults__ or ()):
        message = f"{hook.__name__}{inspect.signature(hook)} cannot be called with just the view."
        raise Mistake("signature", message, file=code.co_filename, line=code.co_firstlineno)
