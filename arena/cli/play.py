"""`arena play`."""

import secrets
import tempfile
import webbrowser
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

import games
from arena.cli import local, shell
from arena.cli.match_report import MatchReport
from arena.cli.output import WRITING, BadInput, JsonFlag, notice, print_json, progress_by_share, say
from arena.cli.spooled_match import SpooledMatch
from bots.match import MatchSpec
from games.records import to_lines

_MOST_GAMES = 1_000_000


def register(app: typer.Typer) -> None:
    app.command(rich_help_panel=WRITING)(play)


def play(
    game_name: local.GameName,
    bots: Annotated[
        list[str], typer.Argument(metavar="BOT", help=f"One per seat. {local.BOT_HELP}")
    ],
    count: Annotated[
        int, typer.Option("--games", metavar="N", min=1, max=_MOST_GAMES, help="Games to play.")
    ] = 100,
    seed: local.SeedFlag = None,
    option: local.OptionFlag = None,
    time_ms: local.TimeFlag = None,
    move_ms: local.MoveFlag = None,
    package: local.PackageFlag = None,
    records: local.RecordsFlag = None,
    html: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Save a replay, with the bots' logs.")
    ] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Open the replay in a browser.")] = False,
    logs: Annotated[bool, typer.Option("--logs", help="Show all that the bots printed.")] = False,
    jobs: local.JobsFlag = None,
    no_sandbox: local.NoSandboxFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Play one match on this machine. The status is 0 even when bots fault.

    For example: arena play no-thanks bot.py house:guide house:expert --games 1000
    """
    game = games.get(game_name)
    options = game.setup(len(bots), game.parse_options(option or []))
    players = local.load_players(game, bots)
    if records and html and records.resolve() == html.resolve():
        raise BadInput("--records and --html name the same file. Give each its own.")
    for path in filter(None, [records, html]):
        local.check_output(path, bots)
    seed = secrets.token_hex(16) if seed is None else seed
    secret = local.seed_bytes(seed)
    name = local.match_name(secret, [player.label for player in players])
    limits = local.limits(game, time_ms, move_ms)
    spec = MatchSpec(
        game.name, options, players, count, secret, limits, name, packages=local.packages(package)
    )
    sandboxed = local.wants_sandbox(no_sandbox)
    with tempfile.TemporaryDirectory(prefix="arena-", ignore_cleanup_errors=True) as scratch:
        match = SpooledMatch(spec, sandboxed, Path(scratch))
        with progress_by_share("Playing") as show:
            match.play(jobs, show)
        if records:
            with records.open("wb") as file:
                file.writelines(to_lines([played.record]) for played in match.games())
        report = MatchReport(match)
        if as_json:
            print_json(report.summary() | {"seed": seed})
        else:
            report.show(whole_logs=logs)
            say(f"\nPlay the same games again with {shell.command_line('--seed', seed)}")
        if html or watch:
            _write_replay(match, html, watch)


def _write_replay(match: SpooledMatch, path: Path | None, watch: bool) -> None:
    from arena.replays.export import MOST_GAMES, write_html

    # A temporary file is left in place, since the browser reads it after the command has ended.
    path = path or Path(tempfile.mkdtemp(prefix="arena-")) / "replay.html"
    first = list(islice(match.games(), MOST_GAMES))
    reports = zip(match.spec.players, match.reports, strict=True)
    written = write_html(
        [game.record for game in first],
        path,
        logs={player.label: report.log for player, report in reports},
        move_times=[game.move_times for game in first],
    )
    notice(f"Wrote a replay of {written} of {match.spec.games} games to {path}")
    if watch:
        webbrowser.open(path.resolve().as_uri())
