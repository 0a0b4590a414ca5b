"""Tells backslashes that an author typed from those that Windows puts in a joined path.

Only the first kind would also be there on the site. By the time a file is opened they look alike,
so the typed ones are collected from the bot's files beforehand.
"""

import ast
import contextlib
import re
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path

_SETTINGS = {".cfg", ".ini", ".json", ".toml", ".txt", ".yaml", ".yml"}
_LONGEST_SETTINGS = 100_000
_PATH_IN_TEXT = re.compile(r"(?<![\w.-])[\w.-]+(?:\\+[\w.-]+)+")
_PLACEHOLDER = re.compile(r"\{[^{}]*\}|%[sd]")


def typed_with_backslashes(files: Iterable[Path]) -> set[str]:
    """Pieces of text that, found in a path, show that it was typed for Windows."""
    pieces: set[str] = set()
    for file in filter(Path.is_file, files):
        if file.suffix == ".py":
            with contextlib.suppress(SyntaxError, ValueError, RecursionError):
                pieces.update(_in_code(file))
        elif file.suffix in _SETTINGS and file.stat().st_size < _LONGEST_SETTINGS:
            text = file.read_text(encoding="utf-8", errors="replace")
            if not file.stem.lower().startswith("readme"):
                pieces.update(re.sub(r"\\+", r"\\", path) for path in _PATH_IN_TEXT.findall(text))
    # pathlib drops a leading ".\".
    return {piece.removeprefix(".\\") or piece for piece in pieces if "\\" in piece}


def _in_code(file: Path) -> Iterator[str]:
    with warnings.catch_warnings(action="ignore"):
        tree = ast.parse(file.read_bytes())
    for node in ast.walk(tree):
        # A lone backslash is as often something to replace or to draw with.
        is_joining = isinstance(node, ast.JoinedStr | ast.BinOp) or (
            isinstance(node, ast.Attribute) and node.attr in ("join", "format")
        )
        for child in ast.iter_child_nodes(node):
            if isinstance(child, ast.Constant) and isinstance(child.value, str):
                pieces = _PLACEHOLDER.split(child.value)
                yield from (piece for piece in pieces if is_joining or piece != "\\")
