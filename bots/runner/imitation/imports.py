"""The modules that a bot would find on the site, whatever else this machine has."""

import builtins
import ctypes
import importlib.util
import sys
from types import ModuleType
from typing import Any

import games
from bots.runner.imitation.files import Files
from bots.runner.own_code import OwnCode

_OTHER_SYSTEMS = "_msi _overlapped _scproxy _winapi _wmi msilib msvcrt nt winreg winsound"
# These need libraries of the system, which a confined bot cannot read.
_UNLOADABLE = "_crypt _curses _curses_panel _tkinter crypt curses nis readline tkinter turtle"
_LACKING = {*_OTHER_SYSTEMS.split(), *_UNLOADABLE.split()}
# A bot can import what the runner has, though nothing promises that.
_RUNNER = {"__main__", "bots", "msgspec", "sandbox"}


def restrict(own: OwnCode, files: Files) -> None:
    """Libraries keep what they need of this system. Only the bot's own imports are judged."""
    plug_ins = {game.state.__module__.partition(".")[0] for game in games.available().values()}
    usual_import, usual_import_module = builtins.__import__, importlib.import_module
    allowed = {"", *sys.stdlib_module_names} - _LACKING

    def is_on_site(name: str) -> bool:
        if (module := sys.modules.get(name)) is None:
            try:
                spec = importlib.util.find_spec(name)
            except ValueError:
                return True
            if spec is None or spec.loader_state:
                return True  # Either the import itself says so, or it is one of the bot's own.
            places = [spec.origin, *(spec.submodule_search_locations or ())]
        else:
            places = [getattr(module, "__file__", None), *getattr(module, "__path__", ())]
        found = [str(place) for place in places if place]
        if any(map(own.has, found)):
            return True
        # A module that lies nowhere was made by the bot, or by a library as it ran.
        is_provided = not found or any(map(files.is_provided, found))
        return name not in _LACKING and (is_provided or name in _RUNNER or name in plug_ins)

    def judge(name: str) -> None:
        top = name.partition(".")[0]
        if top not in allowed and own.is_calling():
            if not is_on_site(top):
                raise ModuleNotFoundError(f"No module named {top!r}", name=top)
            if top in sys.modules:
                allowed.add(top)

    def import_(
        name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        # C code, such as numpy's, imports in the name of whoever called it, with a list here.
        if not level and fromlist != []:
            judge(name)
        return usual_import(name, globals, locals, fromlist, level)

    def import_module(name: str, package: str | None = None) -> ModuleType:
        judge(name)
        return usual_import_module(name, package)

    vars(builtins)["__import__"] = import_
    vars(importlib)["import_module"] = import_module
    _hide_windows_libraries(own)


def _hide_windows_libraries(own: OwnCode) -> None:
    names = vars(ctypes).keys() & {"OleDLL", "WinDLL", "oledll", "windll"}
    hidden = {name: vars(ctypes).pop(name) for name in names}

    def attribute(name: str) -> object:
        if name not in hidden or own.is_calling():
            raise AttributeError(f"module 'ctypes' has no attribute {name!r}")
        return hidden[name]

    vars(ctypes)["__getattr__"] = attribute
