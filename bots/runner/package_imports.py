"""Imports for a bot whose entry lies in a package, or whose modules lie in `src`.

Each file has one name, its path from the bot's outermost folder. Its other names, such as `policy`
and `mybot.policy` for `src.mybot.policy`, lead to the same module.
"""

import builtins
import importlib
import sys
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any

from bots.runner.own_code import OwnCode

PROVIDED = sys.stdlib_module_names | {"numpy", "games"}


def is_possible(own: OwnCode) -> bool:
    return own.entry.parent != own.root or (own.root / "src").is_dir()


def full_name(own: OwnCode, path: Path) -> str:
    parts = path.relative_to(own.root).parts
    return ".".join(parts).removesuffix(".py").removesuffix(".__init__")


def enable(own: OwnCode) -> None:
    """Makes the outermost folder importable, and with it every module by its other names."""
    if own.entry.parent != own.root:
        forget({own.entry.relative_to(own.root).parts[0]})
    sys.path.insert(0, str(own.root))
    sys.meta_path.insert(0, _OtherNames(own))


def enable_on_demand(own: OwnCode) -> None:
    """For a bot that has loaded as a script, but may yet import from its package in a function."""
    usual, is_enabled = builtins.__import__, False

    def import_(
        name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        nonlocal is_enabled
        try:
            return usual(name, globals, locals, fromlist, level)
        except ImportError as error:
            file = (globals or {}).get("__file__", "")
            if not own.has(file) or (not is_enabled and own.would_survive(type(error))):
                raise
        if not is_enabled:
            is_enabled, loaded = True, own.modules().values()
            enable(own)
            for module in loaded:
                sys.modules.setdefault(full_name(own, Path(str(module.__file__)).resolve()), module)
        package = full_name(own, Path(file).resolve().parent)
        return usual(name, {"__package__": package}, locals, fromlist, level)

    vars(builtins)["__import__"] = import_


def forget(packages: set[str]) -> None:
    """Make way for the bot's modules of the same names as preloaded ones."""
    for package in packages & sys.modules.keys():
        for name in [name for name in sys.modules if name.partition(".")[0] == package]:
            del sys.modules[name]


class _OtherNames:
    """A finder and a loader."""

    def __init__(self, own: OwnCode) -> None:
        self._own = own
        self._around = [path for path in own.entry.parents if path.is_relative_to(own.root)]
        self._known: dict[str, str | None] = {}

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        top, dot, rest = name.partition(".")
        if not dot:
            self._known[top] = self._full_name(top)
        if self._known.get(top) in (None, top):
            return None
        return ModuleSpec(name, self, loader_state=f"{self._known[top]}{dot}{rest}")  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ is not None
        # A circular import must not find this empty stand-in.
        del sys.modules[module.__name__]
        try:
            sys.modules[module.__name__] = importlib.import_module(module.__spec__.loader_state)
        except ModuleNotFoundError as error:
            if error.name != module.__spec__.loader_state:
                raise
            # Under this name, `from package import absent` goes on to its usual message.
            message = f"No module named {module.__name__!r}"
            raise ModuleNotFoundError(message, name=module.__name__) from None

    def _full_name(self, name: str) -> str | None:
        if name in PROVIDED:
            return None
        places = [folder for folder in self._around[:-1] if folder.name == name]
        places += [folder / name for folder in self._around]
        places += [folder / "src" / name for folder in self._around]
        for place in places:
            if place.is_dir() or place.with_name(f"{name}.py").is_file():
                return full_name(self._own, place)
        return None
