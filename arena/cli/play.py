"""`arena play`."""

import hashlib
import secrets
import tempfile
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

import games
from arena.cli import local, match_report, shell
from arena.cli.output import WRITING, BadInput, JsonFlag, notice, print_json, progress, say
from bots.match import MatchResult, MatchSpec
from bots.referee import Referee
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
    records: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the games, one record per line.")
    ] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Save a replay, with the bots' logs.")
    ] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Open the replay in a browser.")] = False,
    logs: Annotated[bool, typer.Option("--logs", help="Show all that the bots printed.")] = False,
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
    name = _match_name(secret, [player.label for player in players])
    limits = local.limits(game, time_ms, move_ms)
    spec = MatchSpec(
        game.name, options, players, count, secret, limits, name, packages=local.packages(package)
    )
    sandboxed = local.wants_sandbox(no_sandbox)
    with Referee(sandboxed=sandboxed) as referee, progress("Playing", count) as advance:
        result = referee.play(spec, on_game=lambda game: advance(1))
    if records:
        records.write_bytes(to_lines(played.record for played in result.games))
    if as_json:
        print_json(match_report.summary(spec, result) | {"seed": seed})
    else:
        match_report.show(spec, result, whole_logs=logs)
        say(f"\nPlay the same games again with {shell.command_line('--seed', seed)}")
    if html or watch:
        _write_replay(spec, result, html, watch)


def _match_name(secret: bytes, labels: list[str]) -> str:
    """Tells matches apart in joined files, and repeats with the seed without giving it away."""
    return f"local-{hashlib.sha256(secret + repr(labels).encode()).hexdigest()[:12]}"


def _write_replay(spec: MatchSpec, result: MatchResult, path: Path | None, watch: bool) -> None:
    from arena.replays.export import write_html

    # A temporary file is left in place, since the browser reads it after the command has ended.
    path = path or Path(tempfile.mkdtemp(prefix="arena-")) / "replay.html"
    written = write_html(
        [game.record for game in result.games],
        path,
        logs={p.label: report.log for p, report in zip(spec.players, result.players, strict=True)},
        move_times=[game.move_times for game in result.games],
    )
    notice(f"Wrote a replay of {written} of {len(result.games)} games to {path}")
    if watch:
        webbrowser.open(path.resolve().as_uri())
