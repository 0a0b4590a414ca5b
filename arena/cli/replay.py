"""`arena replay`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from arena.cli import local
from arena.cli.output import RESULTS, JsonFlag, notice, print_json, say
from games.records import Record, RecordError, final_ranks, replay


def register(app: typer.Typer) -> None:
    app.command("replay", rich_help_panel=RESULTS)(replay_file)


def replay_file(
    file: local.RecordsArgument,
    html: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Write a replay that needs no server.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Replay records through the rules. Status 1 if any is wrong."""
    records = local.read_records(file)
    if html:
        local.check_output(html, [file])
    right = []
    for number, record in enumerate(records, 1):
        outcome = _outcome(record)
        if "error" not in outcome:
            right.append(record)
        if as_json:
            print_json(outcome)
        else:
            say(f"Game {number}: {_in_words(record, outcome)}")
    if not as_json:
        say(f"\n{len(right):,} of {len(records):,} records are right.")
    if html and right:
        from arena.replays.export import write_html

        notice(f"Wrote a replay of {write_html(right, html)} of {len(records)} games to {html}")
    raise typer.Exit(0 if len(right) == len(records) else 1)


def _outcome(record: Record) -> dict[str, Any]:
    try:
        state = replay(record)
    except RecordError as error:
        return {"error": str(error), "action": error.action}
    return {"scores": state.scores(), "ranks": final_ranks(state, record.faults)}


def _in_words(record: Record, outcome: dict[str, Any]) -> str:
    if "error" in outcome:
        where = "" if outcome["action"] is None else f" at move {outcome['action'] + 1}"
        return f"wrong{where}. {outcome['error']}"
    names = record.bots or [f"seat {seat}" for seat in range(record.players)]
    faults = {fault.seat: f" ({fault.kind} at move {fault.action + 1})" for fault in record.faults}
    return ", ".join(
        f"{names[seat]} {outcome['scores'][seat]}{faults.get(seat, '')}"
        for seat in sorted(range(record.players), key=outcome["ranks"].__getitem__)
    )
