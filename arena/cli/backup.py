"""`arena backup` and `arena restore`. Each loads Django only when it runs."""

from pathlib import Path
from typing import Annotated

import typer

from arena.cli.output import HOSTING, say
from arena.hosting import setup_django


def register(app: typer.Typer) -> None:
    for command in (backup, restore):
        app.command(rich_help_panel=HOSTING)(command)


def backup(file: Path) -> None:
    """Write everything that the site stores to one file. The site may keep running."""
    setup_django()
    from arena.operations.backup import back_up
    from arena.operations.schema import connect

    connect()
    say(f"Wrote {back_up(file).rows:,} rows to {file}. It holds secrets: keep it private.")


def restore(
    file: Path,
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace a site that has accounts, saving it aside.")
    ] = False,
) -> None:
    """Load a backup into a stopped site, on SQLite or PostgreSQL."""
    setup_django()
    from arena.operations import backup as backups
    from arena.operations.schema import connect

    connect()
    manifest, saved = backups.restore(file, replace=replace)
    say(f"Restored {manifest.rows:,} rows, as of {manifest.created_at:%Y-%m-%d %H:%M} UTC.")
    if saved:
        say(f"The site that was here is saved in {saved}.")
