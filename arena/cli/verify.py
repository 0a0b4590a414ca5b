"""`arena verify`: check a competition's result from its archive."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from arena.cli.output import RESULTS, BadInput, JsonFlag, print_json, progress, say


def register(app: typer.Typer) -> None:
    app.command(rich_help_panel=RESULTS)(verify)


def verify(
    file: Annotated[
        Path, typer.Argument(metavar="ARCHIVE", help="A competition's archive, zipped or unpacked.")
    ],
    seed_hash: Annotated[
        str | None,
        typer.Option(metavar="HASH", help="The hash that was published before the finals."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Check a competition's draws, deals, records and standings. No bot is run.

    Ends with status 1 if anything is wrong.
    """
    from arena.finals.archive import reading, verifying
    from games import RulesNotInstalled

    try:
        with reading.open_archive(file) as archive:
            manifest = archive.manifest
            tables = sum(len(each.tables) for each in manifest.rounds)
            with progress("Replaying", tables) as advance:
                report = verifying.verify(archive, seed_hash, lambda: advance(1))
    except reading.Unreadable as error:
        raise BadInput(f"{file}: {error}") from None
    except RulesNotInstalled as error:
        raise BadInput(f"{file} cannot be checked here. {error}") from None

    if as_json:
        print_json({"ok": not report.problem, "seed_hash": manifest.seed_hash, **asdict(report)})
    elif report.problem:
        say(f"{manifest.name} does not verify. {report.problem}")
    else:
        say(f"{manifest.name} verifies: its draws, deals, records and standings all agree.")
        say(f"Matches: {report.matches:,}. Games: {report.games:,}.")
        for note in report.notes:
            say(note)
        if seed_hash is None:
            say(f"Compare this with the hash published before the finals: {manifest.seed_hash}")
    if report.problem:
        raise typer.Exit(1)
