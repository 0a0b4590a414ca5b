"""Which of an upload's files are the bot's: the entry's folder, and what its imports reach.

This goes by the text alone, and errs towards keeping too much. That changes nothing for a bot that
needs none of it, since the runner first loads every bot from its entry's folder alone.
"""

import itertools
import re
import sys
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from bots.submission.model import Submission

_Parts = tuple[str, ...]

_PROVIDED = sys.stdlib_module_names | {"numpy", "games"}
_IMPORT = re.compile(
    r"(?P<start>\n[ \t]{0,80}|[:;][ \t]{0,9})"
    r"(?:from[ \t]{0,9}(?P<dots>\.{0,20})(?P<module>[\w.]{0,100})[ \t]{0,9}(?<!\w))?"
    r"import\b[ \t]{0,9}(?P<names>\([^)]{0,2000}|[^\n#;]{0,500})"
)
_CALL = re.compile(r"""import_module\(f?["'](?P<dots>\.{0,20})(?P<module>[\w.]{0,200})""")
# A hostile upload must not keep the web process busy.
_MOST_CHARACTERS, _MOST_IMPORTS = 1_000_000, 3000
_HEAD = 100_000
_LONGEST_NAME = 40


class _Import(NamedTuple):
    dots: int
    parts: _Parts
    is_certain: bool
    """Whether it stands at the top level, where its failure would stop the bot."""


def arrange(name: str, files: Mapping[str, bytes], entry: str) -> Submission:
    """The entry's folder is the bot's, however many enclose it, unless its imports need those."""
    # The upload is itself a folder, which may be a package whose contents were zipped.
    tree = {("", *path.split("/")): data for path, data in files.items()}
    reach = _Reach(tree, ("", *entry.split("/")), _folder_name(name))
    home, root = reach.entry[:-1], reach.entry[: reach.depth]

    kept = {root} if reach.is_certain else {home, *reach.imported}
    names = {depth: reach.package_name(depth) for depth in range(len(root), len(home))}

    def is_kept(path: _Parts) -> bool:
        depths = range(len(root), len(path) + 1)
        return path[: len(root)] == root and any(path[:depth] in kept for depth in depths)

    def renamed(path: _Parts) -> str:
        parts = list(path)
        for depth in names:
            if path[: depth + 1] == home[: depth + 1]:
                parts[depth] = names[depth]
        return "/".join(parts[len(root) :])

    return Submission(
        {renamed(path): data for path, data in tree.items() if is_kept(path)},
        renamed(reach.entry),
        tuple("/".join(path[1:]) for path in tree if not is_kept(path)),
    )


def _folder_name(upload: str) -> str:
    return (
        re.sub(r"[^\w -]", "_", upload.rpartition(".")[0] or upload)[:_LONGEST_NAME].strip()
        or "bot"
    )


class _Reach:
    """Follows imports from the entry, to see how far they lead out of its folder."""

    def __init__(self, tree: Mapping[_Parts, bytes], entry: _Parts, upload: str) -> None:
        self.entry = entry
        self.depth = len(entry) - 1
        """How many of the folders around the entry are not needed."""
        self.is_certain = False
        self.imported: set[_Parts] = set()
        """The files and folders that imports name."""
        self._tree, self._upload = tree, upload
        self._called: dict[int, str] = {}
        self._modules = {
            path[:depth] if depth < len(path) else (*path[:-1], path[-1][:-3])
            for path in tree
            if path[-1].endswith(".py")
            for depth in range(1, len(path) + 1)
        }
        self._due = [entry]
        for file, found in itertools.islice(self._imports(), _MOST_IMPORTS):
            self._follow(file, found)

    def package_name(self, depth: int) -> str:
        """The name under which a folder around the entry can be imported."""
        own = self.entry[depth]
        name = self._called.get(depth) or (own or self._upload).replace(".", "_")
        if name in _PROVIDED and depth == self.depth and depth not in self._called:
            name += "_"
        beside = {path[depth] for path in self._tree if path[:depth] == self.entry[:depth]}
        return own if name in beside else name

    def _imports(self) -> Iterator[tuple[_Parts, _Import]]:
        left = _MOST_CHARACTERS
        for file in self._due:
            text = self._tree[file][: min(left, _HEAD)].decode(errors="ignore")
            left -= len(text)
            for found in _imports_in(text):
                yield file, found

    def _follow(self, file: _Parts, found: _Import) -> None:
        if found.dots:
            if package := file[: -found.dots]:
                self._widen(len(package) - 1, found)
                self._visit(package, found.parts)
            return
        top, home = found.parts[0], self.entry[:-1]
        around = [home[:depth] for depth in range(len(home), 0, -1)]
        if (*home, top) in self._modules:
            self._visit(home, found.parts)
            # In mybot/mybot.py, the name may still mean the folder.
            if not found.parts[1:] or (*home, *found.parts[1:2]) not in self._modules:
                return
        # A folder called `games` or `code` is meant only if the import names a module in it.
        if top in _PROVIDED and not found.parts[1:]:
            return
        wanted = found.parts[: 2 if top in _PROVIDED else 1]
        for folder in (*around[1:], *((*folder, "src") for folder in around)):
            if (*folder, *wanted) in self._modules:
                self._visit(folder, found.parts)
                self._widen(len(folder) - (folder not in around), found)
                if (*folder, top) == home[: len(folder) + 1]:
                    self._called[len(folder)] = top
                return
        self._guess_package(found)

    def _guess_package(self, found: _Import) -> None:
        """A package may have lost its name, or have gained a suffix such as -main, in a zip."""
        top, *rest = found.parts
        if top in _PROVIDED or not top.isidentifier() or len(top) > _LONGEST_NAME:
            return
        for depth in reversed(range(len(self.entry) - 1)):
            folder = self.entry[: depth + 1]
            signs = [
                (*folder, "__init__") in self._modules,
                top.lower() in (folder[-1] or self._upload).lower(),
                bool(rest) and (*folder, rest[0]) in self._modules,
            ]
            if sum(signs) >= 2:
                self._called.setdefault(depth, top)
            if self._called.get(depth) == top:
                self._widen(depth, found)
                self._visit(folder, tuple(rest))
                return

    def _widen(self, depth: int, found: _Import) -> None:
        if depth < len(self.entry) - 1:
            self.depth = min(self.depth, depth)
            self.is_certain |= found.is_certain
            self._visit(self.entry[: self.depth], self.entry[self.depth : -1])

    def _visit(self, folder: _Parts, parts: _Parts) -> None:
        for depth in range(1, len(parts) + 1):
            module = (*folder, *parts[:depth])
            if module not in self._modules:
                return
            if module != self.entry[: len(module)]:
                self.imported.add(module)
            for file in ((*module[:-1], f"{module[-1]}.py"), (*module, "__init__.py")):
                if file in self._tree and file not in self._due:
                    self._due.append(file)
                    self.imported.add(file)


def _imports_in(text: str) -> Iterator[_Import]:
    text, edits_path = text.replace("\\\n", ""), "sys.path" in text
    for found in _IMPORT.finditer(f"\n{text}"):
        is_certain, dots = found["start"] == "\n", len(found["dots"] or "")
        # With outer files, a bot that looks for them by itself might no longer play as it did.
        if not is_certain and not dots and edits_path:
            continue
        module = _split(found["module"] or "")
        for name in re.findall(r"(?:^|[,(\n])[ \t]*([\w.*]+)", found["names"]):
            if (parts := module + _split(name)) or dots:
                yield _Import(dots, parts, is_certain)
    for found in _CALL.finditer(text):
        if (parts := _split(found["module"])) or found["dots"]:
            yield _Import(len(found["dots"]), parts, False)


def _split(name: str) -> _Parts:
    return tuple(filter(None, name.split(".")))
