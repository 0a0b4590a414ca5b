"""Imports a bot as `python bot.py` would, or failing that as `python -m package.bot` would."""

import importlib.util
import inspect
import os
import sys
import sysconfig
import types
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from bots.runner import package_imports, pickles
from bots.runner.own_code import OwnCode
from bots.runner.package_imports import PROVIDED, forget
from bots.runner.problems import Mistake

Hook = Callable[[Any], object]

# Python has loaded these before it looks in a script's folder, so they cannot be shadowed.
_BUILT_IN = {*sys.builtin_module_names, "abc", "codecs", "encodings", "io", "os", "site", "stat"}
LIBRARY = [
    sysconfig.get_path("stdlib"),
    *(path for path in sys.path if Path(path).name in ("lib-dynload", "DLLs")),
]


def load(own: OwnCode, library: Sequence[str] = LIBRARY) -> tuple[Hook, Hook | None]:
    """The bot's `act`, and its `game_over` if it has one. Moves into the entry's folder.

    `library` is where modules other than its own are looked for.
    """
    sys.argv[:] = [own.entry.name]
    pickles.find_own_classes(own)
    how = _as_script_or_package if package_imports.is_possible(own) else _as_script
    module = how(own, library)

    act, game_over = vars(module).get("act"), vars(module).get("game_over")
    if not callable(act):
        entry = own.entry.relative_to(own.root).as_posix()
        raise Mistake("no-act", f"{entry} defines no function named act.", file=entry)
    # A variable of that name is common in game code, and is no hook.
    game_over = game_over if callable(game_over) else None
    for hook in filter(None, (act, game_over)):
        _check_signature(hook)
    return act, game_over


def _as_script_or_package(own: OwnCode, library: Sequence[str]) -> types.ModuleType:
    """In this order, so that a bot that can play either way goes on playing as it always has."""
    preloaded = sys.modules.copy()
    # In a package, a file such as random.py can make a script fail in any way at all.
    is_inside = own.entry.parent != own.root
    try:
        module = _as_script(own, library)
    except (Exception, SystemExit) as error:
        if isinstance(error, MemoryError) or not (is_inside or isinstance(error, ImportError)):
            raise
    else:
        package_imports.enable_on_demand(own)
        return module
    # Folders without __init__.py are modules too, but have no file.
    folders = [name for name in sys.modules.keys() - preloaded if Path(name).is_dir()]
    forget({name.partition(".")[0] for name in (*own.modules(), *set(folders) - PROVIDED)})
    sys.modules.update(preloaded)
    return _as_package(own, library) if is_inside else _as_script(own, library, with_src=True)


def _as_script(own: OwnCode, library: Sequence[str], with_src: bool = False) -> types.ModuleType:
    path = own.entry
    os.chdir(path.parent)
    # A bot called random.py still means the standard module when it says `import random`.
    is_clash = path.stem in PROVIDED or path.stem == "__main__"
    name = "__bot__" if is_clash or "." in path.stem else path.stem
    folder = str(path.parent)
    sys.path[:] = [*library, folder] if is_clash else [folder, *library]
    if not is_clash:
        forget(_own_modules())
    if with_src:
        package_imports.enable(own)
    return _execute(name, path)


def _as_package(own: OwnCode, library: Sequence[str]) -> types.ModuleType:
    os.chdir(own.entry.parent)
    sys.path[:] = library
    forget(_own_modules() - PROVIDED)
    package_imports.enable(own)
    if "." not in own.entry.stem:
        return importlib.import_module(package_imports.full_name(own, own.entry))
    package = importlib.import_module(package_imports.full_name(own, own.entry.parent))
    return _execute(f"{package.__name__}.__bot__", own.entry)


def _execute(name: str, path: Path) -> types.ModuleType:
    module = types.ModuleType(name)
    module.__file__ = str(path)
    module.__spec__ = importlib.util.spec_from_file_location(name, path)
    sys.modules[name] = module
    exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
    return module


def _own_modules() -> set[str]:
    names = os.listdir()  # noqa: PTH208 (only the names are wanted)
    packages = {
        name for name in names if name in sys.modules and Path(name, "__init__.py").exists()
    }
    return ({name[:-3] for name in names if name.endswith(".py")} | packages) - _BUILT_IN


def _check_signature(hook: Hook) -> None:
    if not isinstance(hook, types.FunctionType):
        return
    code = hook.__code__
    required = code.co_argcount - len(hook.__defaults__ or ())
    takes_one = code.co_argcount >= 1 or code.co_flags & inspect.CO_VARARGS
    if required > 1 or not takes_one or code.co_kwonlyargcount > len(hook.__kwdefaults__ or ()):
        message = f"{hook.__name__}{inspect.signature(hook)} cannot be called with just the view."
        raise Mistake("signature", message, file=code.co_filename, line=code.co_firstlineno)
