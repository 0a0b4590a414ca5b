"""Finds a pickle's classes in the bot's files, when the module that it names does not have them.

A pickle made by `python train.py` says that its classes are in `__main__`, which here is not the
bot. One made before a file was renamed or moved names a module that is gone.
"""

import ast
import functools
import importlib.util
import io
import itertools
import pickle
import re
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

from bots.runner.own_code import OwnCode

_NOT_FOUND = (AttributeError, ImportError)
_DEFINITIONS = (ast.ClassDef, ast.FunctionDef)
_FAST, _LOADS = pickle.Unpickler, pickle.loads
# joblib and pandas build on the one that is written in Python.
_PURE = vars(pickle)["_Unpickler"]
_PURE_FIND = _PURE.find_class
_MOST_FILES = 500


def find_own_classes(own: OwnCode) -> None:
    class Unpickler(_FAST):  # type: ignore[misc, valid-type]
        find_class = _with_fallback(_FAST.find_class, own)

    def load(file: Any, **options: Any) -> Any:
        return Unpickler(file, **options).load()

    def loads(data: Any, /, **options: Any) -> Any:
        # Searches copy their states with this, so the usual case keeps its speed.
        try:
            return _LOADS(data, **options)
        except _NOT_FOUND:
            pass
        return load(io.BytesIO(data), **options)

    vars(pickle).update(Unpickler=Unpickler, load=load, loads=loads)
    _PURE.find_class = _with_fallback(_PURE_FIND, own)


def _with_fallback(usual: Callable[..., Any], own: OwnCode) -> Callable[..., Any]:
    def find_class(unpickler: object, module: str, name: str) -> Any:
        try:
            return usual(unpickler, module, name)
        except _NOT_FOUND as error:
            if not _may_be_own(own, module):
                raise
            if own.would_survive(type(error)):
                print(
                    f"Note: the bot caught this: {error}. Without its `try`, the pickle may load."
                )
                raise
            first, *inner = name.split(".")
            if (home := _home_of(own, module, first)) is None:
                error.add_note(f"A pickle needs {name}, which the bot's files do not define.")
                raise
            return functools.reduce(getattr, inner, vars(home)[first])

    return find_class


def _may_be_own(own: OwnCode, module: str) -> bool:
    """A class of a library that is missing must not be taken for the bot's of the same name."""
    if module.partition(".")[0] in sys.stdlib_module_names | {"numpy"} and module != "__main__":
        return module == own.entry.stem
    return "." not in module or module.rpartition(".")[2] in map(_stem, _files(own))


def _home_of(own: OwnCode, module: str, name: str) -> ModuleType | None:
    def unlikeliness(path: Path) -> tuple[bool, bool]:
        return _stem(path) != module.rpartition(".")[2], path != own.entry

    loaded = {Path(str(each.__file__)).resolve(): each for each in own.modules().values()}
    for path in sorted(loaded, key=unlikeliness):
        if callable(vars(loaded[path]).get(name)):
            return loaded[path]
    for path in sorted(set(_files(own)) - loaded.keys(), key=lambda p: (unlikeliness(p), p)):
        if re.search(rb"\b%s\b" % re.escape(name.encode()), source := path.read_bytes()):
            body = ast.parse(source, path).body
            if ends := [index + 1 for index, node in enumerate(body) if _defines(node, name)]:
                return _run_definitions(own, path, body, ends[0])
    return None


def _files(own: OwnCode) -> list[Path]:
    return list(
        itertools.islice(
            (path for path in own.root.rglob("*.py") if own.has(str(path))), _MOST_FILES
        )
    )


def _stem(path: Path) -> str:
    return path.parent.name if path.stem == "__init__" else path.stem


def _defines(node: ast.stmt, name: str) -> bool:
    if isinstance(node, ast.Assign):
        is_named = any(getattr(target, "id", None) == name for target in node.targets)
        return is_named and "namedtuple" in ast.unparse(node.value).lower()
    return isinstance(node, _DEFINITIONS) and node.name == name


def _run_definitions(own: OwnCode, path: Path, body: list[ast.stmt], end: int) -> ModuleType:
    """Imports a script that the bot does not import, without the training that follows a class."""
    if not any(isinstance(node, ast.If) and "__main__" in ast.unparse(node.test) for node in body):
        body = body[:end] + [node for node in body[end:] if _only_defines(node)]
    package = ".".join(path.parent.relative_to(own.root).parts)
    name = f"{package}.{path.stem}" if package in sys.modules else path.stem
    module = ModuleType(name if name not in sys.modules else f"__pickled_{path.stem}__")
    module.__file__ = str(path)
    module.__spec__ = importlib.util.spec_from_file_location(module.__name__, path)
    sys.modules[module.__name__] = module
    exec(compile(ast.Module(body, []), path, "exec", dont_inherit=True), vars(module))
    return module


def _only_defines(node: ast.stmt) -> bool:
    if isinstance(node, ast.Assign):
        return not any(isinstance(part, ast.Name | ast.Call) for part in ast.walk(node.value))
    return isinstance(node, (*_DEFINITIONS, ast.Import, ast.ImportFrom))
