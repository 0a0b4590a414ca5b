"""`arena download`."""

from pathlib import Path
from typing import Annotated

import typer

from arena.cli import credentials
from arena.cli.client import Client
from arena.cli.output import REMOTE, BadInput, say


def register(app: typer.Typer) -> None:
    app.command(rich_help_panel=REMOTE)(download)


def download(
    match: Annotated[int, typer.Argument(metavar="MATCH", min=1, help="The match's number.")],
    file: Annotated[
        Path | None, typer.Argument(metavar="FILE", help="By default, match-MATCH.jsonl.")
    ] = None,
) -> None:
    """Save a match's records, for `arena replay` and `arena debug`."""
    file = file or Path(f"match-{match}.jsonl")
    if file.exists():
        raise BadInput(f"{file} already exists. Name another file.")
    with Client(credentials.load()) as client:
        records = client.download(f"matches/{match}/records/")
    file.write_bytes(records)
    say(f"Saved {len(records.splitlines())} games to {file}.")
