"""A child's own files, served from memory where the kernel cannot confine it to a folder.

The kernel refuses every system call that takes a path. This only spares honest code from noticing.
"""

import builtins
import errno
import importlib.machinery
import importlib.util
import io
import marshal
import os
import posixpath
import stat
import sys
import tokenize
from collections.abc import Iterator, Mapping
from pathlib import Path
from types import ModuleType
from typing import Any, Self


def image(folder: Path, files: Mapping[str, bytes]) -> bytes:
    """Only ever sent from parent to child, so marshal is safe here."""
    return marshal.dumps((str(folder), dict(files)))


def room_for(files: Mapping[str, bytes]) -> int:
    """The memory that receiving an image takes, which is not the child's doing."""
    return (1 << 20) + 4 * sum(len(name) + len(content) for name, content in files.items())


def mount(data: bytes) -> None:
    tree = _Tree(*marshal.loads(data))
    vars(builtins)["open"] = vars(io)["open"] = vars(tokenize)["_builtin_open"] = tree.open
    for name in ("stat", "listdir", "scandir", "getcwd", "chdir", "access"):
        setattr(os, name, getattr(tree, name))
    vars(os)["lstat"] = tree.stat
    # These keep their own references to the real functions.
    for module in filter(None, map(sys.modules.get, ("bz2", "tarfile"))):
        vars(module).update(_builtin_open=tree.open, bltn_open=tree.open)
    if globber := getattr(sys.modules.get("glob"), "_StringGlobber", None):
        globber.scandir, globber.lstat = tree.scandir, tree.stat
    if numpy_files := sys.modules.get("numpy.lib._datasource"):
        numpy_files._file_openers._load()
        numpy_files._file_openers._file_openers[None] = tree.open
    sys.meta_path.insert(sys.meta_path.index(importlib.machinery.PathFinder), _Finder())


class _Tree:
    def __init__(self, root: str, files: dict[str, bytes]) -> None:
        self._root = self._cwd = root
        self._files = {f"{root}/{name}": content for name, content in files.items()}
        self._folders: dict[str, set[str]] = {root: set()}
        for path in self._files:
            while path != root:
                path, name = posixpath.split(path)
                self._folders.setdefault(path, set()).add(name)

    def open(
        self,
        file: Any,
        mode: str = "r",
        buffering: int = -1,
        encoding: str | None = None,
        errors: str | None = None,
        newline: str | None = None,
        closefd: bool = True,
        opener: object = None,
    ) -> Any:
        if isinstance(file, int):
            return _real_open(file, mode, buffering, encoding, errors, newline, closefd)
        if file == os.devnull:
            stream = io.BytesIO() if "r" in mode else _Sink()
        elif set(mode) & set("wax+"):
            raise _error(errno.EACCES, file)
        elif (path := self._find(file)) in self._folders:
            raise _error(errno.EISDIR, file)
        else:
            stream = io.BytesIO(self._files[path])
        stream.name = os.fspath(file)
        return stream if "b" in mode else io.TextIOWrapper(stream, encoding, errors, newline)

    def stat(self, path: Any, **options: object) -> os.stat_result:
        found = self._find(path)
        mode = stat.S_IFDIR | 0o555 if found in self._folders else stat.S_IFREG | 0o444
        size = len(self._files.get(found, b""))
        return os.stat_result((mode, abs(hash(found)), 0, 1, 0, 0, size, 0, 0, 0))

    def access(self, path: Any, mode: int, **options: object) -> bool:
        return not mode & os.W_OK and Path(path).exists()

    def listdir(self, path: Any = ".") -> list[str]:
        return sorted(self._folders[self._find_folder(path)])

    def scandir(self, path: Any = ".") -> "_Listing":
        return _Listing([_Entry(posixpath.join(path, name)) for name in self.listdir(path)])

    def getcwd(self) -> str:
        return self._cwd

    def chdir(self, path: Any) -> None:
        self._cwd = self._find_folder(path)

    def _find(self, path: Any) -> str:
        found = posixpath.normpath(posixpath.join(self._cwd, os.fsdecode(path)))
        if found not in self._files and found not in self._folders:
            raise _error(errno.ENOENT, path)
        return found

    def _find_folder(self, path: Any) -> str:
        if (found := self._find(path)) not in self._folders:
            raise _error(errno.ENOTDIR, path)
        return found


class _Sink(io.BytesIO):
    def write(self, data: Any, /) -> int:
        return len(data)


class _Entry:
    """Stands in for os.DirEntry."""

    def __init__(self, path: str) -> None:
        self.path, self.name = path, posixpath.basename(path)

    def __fspath__(self) -> str:
        return self.path

    def stat(self, **options: object) -> os.stat_result:
        return Path(self.path).stat()

    def is_dir(self, **options: object) -> bool:
        return Path(self.path).is_dir()

    def is_file(self, **options: object) -> bool:
        return not self.is_dir()

    def is_symlink(self) -> bool:
        return False

    is_junction = is_symlink


class _Listing:
    def __init__(self, entries: list[_Entry]) -> None:
        self._entries = iter(entries)

    def __iter__(self) -> Iterator[_Entry]:
        return self._entries

    def __next__(self) -> _Entry:
        return next(self._entries)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        pass


class _Loader(importlib.machinery.SourceFileLoader):
    def get_data(self, path: str) -> bytes:
        return Path(path).read_bytes()


class _Finder:
    def find_spec(
        self, name: str, path: Any = None, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        places = [Path(folder, name.rpartition(".")[2]).absolute() for folder in path or sys.path]
        for place in places:
            for file in (place / "__init__.py", place.with_name(f"{place.name}.py")):
                if file.is_file():
                    loader = _Loader(name, str(file))
                    return importlib.util.spec_from_file_location(name, file, loader=loader)
        if folders := [str(place) for place in places if place.is_dir()]:
            namespace = importlib.machinery.ModuleSpec(name, None, is_package=True)
            namespace.submodule_search_locations = folders
            return namespace
        return None


_real_open = open


def _error(code: int, path: Any) -> OSError:
    return OSError(code, os.strerror(code), os.fspath(path))
