"""What the fork server loads once, for all bots."""

import contextlib
import importlib
import pkgutil
import sys
import sysconfig
import warnings
from pathlib import Path

import chardet
import msgspec
import numpy

import games
from bots.runner import packages
from games.text import decode
from sandbox.host import Mode

# These need libraries of the system, which a confined process cannot read.
_LINKED = "_bz2 _ctypes _decimal _hashlib _lzma _sqlite3 _ssl _uuid binascii pyexpat zlib"
# Many bots would otherwise spend longer on importing these than on playing.
_POPULAR = "copy dataclasses heapq json logging numpy.random statistics"
# In memory mode, a bot can import only what has been loaded.
_PARTS = """
    collections.abc concurrent.futures.process concurrent.futures.thread dbm.dumb encodings.ascii
    encodings.cp1252 encodings.cp437 encodings.latin_1 encodings.raw_unicode_escape
    encodings.unicode_escape encodings.utf_16 encodings.utf_16_be encodings.utf_16_le
    encodings.utf_32 encodings.utf_8_sig importlib.resources logging.config logging.handlers
    multiprocessing.pool multiprocessing.popen_fork multiprocessing.queues
    multiprocessing.synchronize numpy.char numpy.fft numpy.lib.recfunctions numpy.ma
    games.records numpy.polynomial numpy.rec numpy.strings numpy.typing urllib.parse
    urllib.error urllib.request xml.etree.ElementTree __future__ _strptime
"""
# These need a screen or a terminal, or do something when imported.
_UNWANTED = """
    antigravity curses distutils ensurepip idlelib lib2to3 readline rlcompleter this tkinter
    turtle turtledemo
"""


def preload(mode: Mode, extras: str = "") -> list[Path]:
    """Load the runtime, and say what a bot may read of it. `extras` is a `Bundle`, as JSON."""
    if mode != "plain":
        _import_games()
        _import(f"{_LINKED} {_POPULAR}".split())
        # OpenBLAS maps large buffers on first use, and ends the process if it cannot.
        numpy.linalg.inv(numpy.eye(200) @ numpy.eye(200))
        sysconfig.get_config_vars()
    # Extra packages import parts of the library late, too.
    if mode == "memory" or (extras and mode != "plain"):
        public = {name for name in sys.stdlib_module_names if not name.startswith("_")}
        _import(sorted(public - set(_UNWANTED.split())) + _PARTS.split())
        # Bots may read records, and the library behind this loads its tables on first use.
        for sample in (b"plain", "Zoë".encode()):
            decode(sample)
    bundle = msgspec.json.decode(extras) if extras else {"paths": []}
    if extras:
        packages.load(bundle["modules"], mode)
    return [
        *map(Path, bundle["paths"]),
        *(Path(str(module.__file__)).parent for module in (numpy, games, chardet)),
        Path(numpy.__file__).parents[1] / "numpy.libs",
    ]


def _import_games() -> None:
    """Plug-ins too, whose files a bot cannot read, and the encodings that trained bots use."""
    for game in games.available().values():
        # A broken encoding must fail only the bots that ask for it.
        with contextlib.suppress(Exception, SystemExit):
            pkgutil.resolve_name(game.encoding or "games.encoding")


def _import(names: list[str]) -> None:
    with warnings.catch_warnings(action="ignore"):
        for name in names:
            # Which modules a Python has depends on its version and how it was built.
            with contextlib.suppress(ImportError):
                importlib.import_module(name)
