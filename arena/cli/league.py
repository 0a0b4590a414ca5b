"""`arena league`: ratings for any number of bots."""

import math
import secrets
import time
from typing import Annotated

import typer

import games
from arena.cli import local, shell
from arena.cli.output import WRITING, BadInput, JsonFlag, notice, print_json, say
from bots.match import MatchSpec

_GAMES_FOR_EACH_BOT = 10_000


def register(app: typer.Typer) -> None:
    app.command(rich_help_panel=WRITING)(league)


def league(
    game_name: local.GameName,
    bots: Annotated[
        list[str], typer.Argument(metavar="BOT", help=f"Two or more. {local.BOT_HELP}")
    ],
    players: local.PlayersFlag = None,
    most_games: Annotated[
        int | None,
        typer.Option(
            "--games",
            metavar="N",
            min=1,
            help=f"The most to play in all. Default: {_GAMES_FOR_EACH_BOT:,} for each bot.",
        ),
    ] = None,
    seconds: Annotated[
        float | None, typer.Option(metavar="N", help="Stop after so long. Default: no limit.")
    ] = None,
    margin: local.MarginFlag = 25,
    records: local.RecordsFlag = None,
    jobs: local.JobsFlag = None,
    seed: local.SeedFlag = None,
    option: local.OptionFlag = None,
    time_ms: local.TimeFlag = None,
    move_ms: local.MoveFlag = None,
    package: local.PackageFlag = None,
    no_sandbox: local.NoSandboxFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Rate bots against each other, until their order is settled.

    They play by the ladder's rules, on all cores. Ctrl-C shows what is known so far.

    For example: arena league no-thanks bot.py old.py house:guide house:expert
    """
    from arena.cli.local_league import LocalLeague, labelled_by_path
    from arena.cli.rating_rows import json_rows
    from arena.cli.referees import Referees

    if len(bots) < 2:
        raise BadInput("A league needs at least two bots. Add another, such as house:starter.")
    local.check_margin(margin)
    local.check_seconds(seconds := math.inf if seconds is None else seconds)
    game = games.get(game_name)
    seats, options = local.ladder_table(game, players, option)
    entrants = labelled_by_path(local.load_players(game, bots), bots)
    if records:
        local.check_output(records, bots)
    seed = secrets.token_hex(16) if seed is None else seed
    template = MatchSpec(
        game.name,
        options,
        entrants,
        most_games or _GAMES_FOR_EACH_BOT * len(bots),
        local.seed_bytes(seed),
        local.limits(game, time_ms, move_ms),
        stops_on_repeats=True,
        packages=local.packages(package),
    )
    run = LocalLeague(template, seats, margin)
    with Referees(jobs, local.wants_sandbox(no_sandbox)) as referees:
        run.play(referees, time.monotonic() + seconds, records)

    run.faults.tell()
    if as_json:
        notice(run.outcome())
        return print_json(json_rows(run.ratings()))
    run.show()
    say(f"\nPlay the same games again with {shell.command_line('--seed', seed)}")
