"""The files that a bot would find on the site: its own, spelled exactly, and none to write."""

# ruff: noqa: PTH100, PTH118, PTH119, PTH120 (pathlib would tidy away the spelling that is being judged)

import errno
import functools
import genericpath
import os
import sys
import unicodedata
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from bots.runner import databases
from bots.runner.imitation.backslashes import typed_with_backslashes
from bots.runner.imitation.calls import Judges, refuse
from bots.runner.loading import LIBRARY
from bots.runner.own_code import OwnCode, caller

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
_access = os.access


class Files:
    def __init__(self, own: OwnCode, readable: Sequence[Path]) -> None:
        self._root = str(own.root)
        paths = [own.root, *own.root.rglob("*")]
        self._own = {unicodedata.normalize("NFC", str(path)) for path in paths}
        self._typed = typed_with_backslashes(paths) if os.sep == "\\" else set()
        self._packages = _prefixes(readable)
        self._library = _prefixes(LIBRARY)
        # Installed packages often lie inside the standard library's folder.
        self._installed = _prefixes([Path(LIBRARY[0], "site-packages")])
        self._on_the_way = {
            os.path.normcase(folder)
            for path in (own.root, *readable, *map(Path, LIBRARY))
            for folder in path.parents
        }

    def is_provided(self, path: str) -> bool:
        """Whether it is part of the standard library or of a package that the site has."""
        path = os.path.normcase(os.path.join(os.path.abspath(path), ""))
        return path.startswith(self._packages) or (
            path.startswith(self._library) and not path.startswith(self._installed)
        )

    def judges(self) -> Judges:
        return {
            "open": self._open,
            "os.listdir": self._read,
            "os.scandir": self._read,
            "os.chdir": self._look,
            "sqlite3.connect": self._connect,
        }

    def hide_others(self) -> None:
        """Asking whether a file exists raises no audit event."""

        def guarded(usual: Callable[..., Any]) -> Callable[..., Any]:
            @functools.wraps(usual)
            def stat(path: Any, **options: Any) -> Any:
                self._look(path)
                return usual(path, **options)

            return stat

        def access(path: Any, mode: int, **options: Any) -> bool:
            # On Windows, tempfile would try two billion names in a folder that seems writable.
            is_futile = caller().f_globals.get("__name__") == "tempfile"
            return not is_futile and genericpath.exists(path) and _access(path, mode, **options)

        vars(os).update(stat=guarded(os.stat), lstat=guarded(os.lstat), access=access)
        # Windows has its own of these, which do not call os.stat.
        for name in ("exists", "isdir", "isfile"):
            setattr(os.path, name, getattr(genericpath, name))

    def _open(self, path: Any, mode: object, flags: int) -> None:
        if isinstance(path, int) or os.fsdecode(path) == os.devnull:
            return
        if not flags & _WRITING:
            self._read(path)
        elif flags & os.O_RDWR and flags & os.O_TRUNC:
            refuse()
        elif self._exists(os.path.dirname(os.fsdecode(path)) or "."):
            raise _error(errno.EACCES, path)
        else:
            raise _error(errno.ENOENT, path)

    def _read(self, path: Any) -> None:
        if path is not None and not isinstance(path, int):
            self._look(path)
            if not self._is_readable(os.fsdecode(path)):
                raise _error(errno.EACCES, path)

    def _look(self, path: Any) -> None:
        if not isinstance(path, int) and not self._exists(os.fsdecode(path)):
            raise _error(errno.ENOENT, path)

    def _connect(self, database: Any) -> None:
        if (file := databases.file_named(database)) is None:
            return
        if not (databases.is_lockless(database) and self._is_readable(file)):
            raise sys.modules["_sqlite3"].OperationalError("unable to open database file")

    def _is_readable(self, path: str) -> bool:
        whole = os.path.abspath(path)
        if whole in self._own:
            # Windows drops a dot or a space from the end of a name.
            is_exact = os.path.basename(path) in (os.path.basename(whole), "", ".", "..")
            return is_exact and not self._has_typed_backslash(path)
        return self.is_provided(whole) or path == os.devnull

    def _exists(self, path: str) -> bool:
        if self._is_readable(path):
            return True
        whole = os.path.abspath(path)
        if os.path.normcase(whole) in self._on_the_way:
            return True
        # The site has the system's own files too, though it lets no bot read them.
        is_personal = whole.startswith(("/home/", "/mnt/", "/media/", self._root))
        return sys.platform == "linux" and not is_personal and _access(path, os.F_OK)

    def _has_typed_backslash(self, path: str) -> bool:
        inner = path.removeprefix(self._root)
        if not any(piece in inner for piece in self._typed):
            return False
        # Python joins the paths of modules by itself, from the folders in sys.path.
        if caller().f_code.co_filename.startswith("<frozen importlib"):
            return inner != "" and path in map(os.path.abspath, sys.path)
        return not inner.endswith(".py")


def _prefixes(paths: Sequence[Path | str]) -> tuple[str, ...]:
    spellings = {form for path in paths for form in (Path(path).absolute(), Path(path).resolve())}
    return tuple(os.path.normcase(os.path.join(path, "")) for path in spellings)


def _error(code: int, path: Any) -> OSError:
    return OSError(code, os.strerror(code), os.fspath(path))
