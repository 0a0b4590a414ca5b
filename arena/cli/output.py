"""What commands print. Results go to standard output; notices and progress to standard error."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

if TYPE_CHECKING:
    from rich.table import Table

# Headings of the groups in `arena --help`.
WRITING = "Write and test a bot"
RESULTS = "Study results"
REMOTE = "Use a site"
HOSTING = "Host a site"
AUTHORING = "Add a game"

JsonFlag = Annotated[bool, typer.Option("--json", help="Print only JSON on standard output.")]

_BAR_STEPS = 1000
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class BadInput(Exception):
    """Bad usage or unreadable input. The command ends with this message and status 2."""


def _plain(text: str, stream: TextIO) -> str:
    """Bots and sites choose much of what is printed, and must not steer the terminal."""
    text = _CONTROL_CHARACTERS.sub(lambda found: f"\\x{ord(found[0]):02x}", text)
    encoding = stream.encoding or "utf-8"
    return text.encode(encoding, "backslashreplace").decode(encoding)


def say(text: str = "") -> None:
    print(_plain(text, sys.stdout), flush=True)


def notice(text: str) -> None:
    print(_plain(text, sys.stderr), file=sys.stderr, flush=True)


def print_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A heading that starts with `>` aligns its column to the right."""
    from rich.console import Console

    # In a pipe nothing is folded, so that each row stays one line.
    Console(width=None if sys.stdout.isatty() else 1000).print(_table(headings, rows, sys.stdout))


def _table(headings: Sequence[str], rows: Iterable[Sequence[object]], stream: TextIO) -> "Table":
    from rich import box
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in headings:
        right = heading.startswith(">")
        table.add_column(heading.lstrip(">"), justify="right" if right else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(_plain(str(cell), stream)) for cell in row))
    return table


@contextmanager
def live_table(
    headings: Sequence[str],
) -> Iterator[Callable[[str, Iterable[Sequence[object]]], None]]:
    """Yields a function that shows a line and rows in place of the last. Only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda line, rows: None
        return
    from rich.console import Console, Group
    from rich.live import Live
    from rich.text import Text

    with Live(console=Console(stderr=True), transient=True, redirect_stdout=False) as live:
        yield lambda line, rows: live.update(Group(Text(line), _table(headings, rows, sys.stderr)))


@contextmanager
def progress(label: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """Yields a function that advances a bar. The bar shows only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda steps: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(escape(label), total=total)
        yield lambda steps: bar.advance(task, steps)


@contextmanager
def progress_by_share(label: str) -> Iterator[Callable[[float], None]]:
    """Likewise, with a function that takes the share done. The bar never goes back."""
    shown = 0
    with progress(label, _BAR_STEPS) as advance:

        def show(share: float) -> None:
            nonlocal shown
            steps = max(0, int(share * _BAR_STEPS) - shown)
            shown += steps
            advance(steps)

        yield show
