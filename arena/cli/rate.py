"""`arena rate`: Elo from a file of results."""

import math
from pathlib import Path
from typing import Annotated

import typer

from arena.cli.output import RESULTS, BadInput, JsonFlag, print_json, print_table, say
from arena.cli.rating_rows import HEADINGS, json_rows, table_rows


def register(app: typer.Typer) -> None:
    app.command(rich_help_panel=RESULTS)(rate)


def rate(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A ladder's results, or any game records.")
    ],
    anchor: Annotated[
        list[str] | None,
        typer.Option(metavar="LABEL=ELO", help="Fix a bot's Elo. Without any, the mean is 1500."),
    ] = None,
    k_factor: Annotated[
        float | None,
        typer.Option(metavar="K", help="Classic Elo, match by match, instead of the fit."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Fit Elo ratings, with 95% intervals, to a file of results."""
    from arena.ratings.elo import are_tied
    from arena.ratings.results_file import ResultsError, rate_file

    anchors = dict(_anchor(text) for text in anchor or ())
    if k_factor is not None and not 0 < k_factor <= 400:
        raise BadInput("--k-factor must be above 0 and at most 400.")
    try:
        ratings = rate_file(file.read_bytes(), anchors, k_factor)
    except ResultsError as error:
        raise BadInput(f"{file}: {error}") from None

    if as_json:
        return print_json(json_rows(ratings))
    estimates = list(ratings.values())
    tied = [*map(are_tied, estimates, estimates[1:]), False]
    print_table(HEADINGS, table_rows(ratings, ["=" * tie for tie in tied]))
    if any(tied):
        say("\n= These games cannot tell the bot from the next one.")


def _anchor(text: str) -> tuple[str, float]:
    # A label may itself contain an equals sign.
    label, _, number = text.rpartition("=")
    try:
        elo = float(number)
    except ValueError:
        elo = math.nan
    if not label or not -10_000 <= elo <= 10_000:
        raise BadInput(f"Write --anchor LABEL=ELO, such as house/guide@1=1500, not {text!r}.")
    return label, elo
