"""The numbers that a bot's file names at its top level: finding them, and changing only them.

It parses the code, so it is for local commands only.
"""

import ast
import contextlib
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from bots.forgetful import parse
from bots.submission import SubmissionError
from bots.submission.text import clean_source

# Each reads any file of its width, and writes the same bytes back.
_WIDTHS = ("latin-1", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
_LINE_END = re.compile(r"(\r\r\n|\r\n|\r|\n)")


@dataclass(frozen=True)
class Constant:
    """A number as it is written in a file of a `Submission`."""

    value: float
    """An `int` if it is written as one."""
    line: int
    start: int
    end: int
    """Like `start`, in bytes from the start of the line."""


def constants_in(source: bytes) -> dict[str, Constant | str]:
    """By each name that is set at the top level: its number, or why it has none to change."""
    found = defaultdict(list)
    for statement in parse(source).body:
        for name, value in _assignments(statement):
            found[name].append((statement.lineno, value))
    return {name: _constant(settings) for name, settings in found.items()}


def with_values(source: bytes, values: Mapping[Constant, float]) -> bytes:
    """For a file of a `Submission`."""
    lines = source.split(b"\n")
    for at in _last_first(values):
        line = lines[at.line - 1]
        lines[at.line - 1] = line[: at.start] + repr(values[at]).encode() + line[at.end :]
    return b"\n".join(lines)


def saved_with_values(name: str, saved: bytes, values: Mapping[Constant, float]) -> bytes:
    """For the same file as its author saved it. All other bytes stay as they are."""
    source = clean_source(name, saved)
    for width in _WIDTHS:
        with contextlib.suppress(UnicodeError, IndexError, SubmissionError):
            text = _edited(saved.decode(width), source, values)
            if clean_source(name, edited := text.encode(width)) == with_values(source, values):
                return edited
    raise SubmissionError(f"{name} cannot be changed in its encoding. Save it again as UTF-8.")


def _edited(text: str, source: bytes, values: Mapping[Constant, float]) -> str:
    """Columns differ between encodings, so a number is known by how many like it come before."""
    pieces, lines = _LINE_END.split(text), source.split(b"\n")
    for at in _last_first(values):
        line, piece = lines[at.line - 1], pieces[2 * at.line - 2]
        old = line[at.start : at.end].decode()
        earlier = sum(line.startswith(old.encode(), column) for column in range(at.start))
        start = [found.start() for found in re.finditer(f"(?={re.escape(old)})", piece)][earlier]
        pieces[2 * at.line - 2] = piece[:start] + repr(values[at]) + piece[start + len(old) :]
    return "".join(pieces)


def _last_first(values: Mapping[Constant, float]) -> list[Constant]:
    """One that keeps its value keeps its spelling too."""
    changed = [at for at, value in values.items() if value != at.value]
    return sorted(changed, key=lambda at: -at.start)


def _assignments(statement: ast.stmt) -> Iterator[tuple[str, ast.expr | None]]:
    """The value is None where the name has none to itself."""
    match statement:
        case ast.Assign(targets=[target], value=value):
            yield from _unpacked(target, value)
        case ast.AnnAssign(target=target, value=ast.expr() as value):
            yield from _unpacked(target, value)
        case ast.Assign(targets=targets):
            for target in targets:
                yield from _unpacked(target, None)


def _unpacked(target: ast.expr, value: ast.expr | None) -> Iterator[tuple[str, ast.expr | None]]:
    match target, value:
        case ast.Name(id=name), _:
            yield name, value
        case ast.Tuple(elts=names), ast.Tuple(elts=values) if len(names) == len(values):
            for pair in zip(names, values, strict=True):
                yield from _unpacked(*pair)
        case ast.Tuple(elts=names), _:
            for each in names:
                yield from _unpacked(each, None)


def _constant(settings: list[tuple[int, ast.expr | None]]) -> Constant | str:
    (line, written), *others = settings
    if others:
        return f"is set on line {line} and again on line {others[0][0]}"
    if written is None:
        return f"shares its value on line {line} with another name"
    digits = written.operand if isinstance(written, ast.UnaryOp) else written
    is_number = isinstance(digits, ast.Constant) and type(digits.value) in (int, float)
    if is_number and written.end_lineno == written.lineno:
        with contextlib.suppress(ValueError):  # as for `not 1`
            value = ast.literal_eval(written)
            return Constant(value, written.lineno, written.col_offset, written.end_col_offset or 0)
    return f"is not set to a plain number on line {line}"
