"""`arena compare`: is the new bot better than the old one?"""

import contextlib
import time
from typing import TYPE_CHECKING, Annotated

import typer

import games
from arena.cli import local
from arena.cli.output import WRITING, JsonFlag, print_json, progress_by_share, say
from bots.match import MatchSpec

if TYPE_CHECKING:
    from arena.cli.comparing import LocalComparison


def register(app: typer.Typer) -> None:
    app.command(rich_help_panel=WRITING)(compare)


def compare(
    game_name: local.GameName,
    new: Annotated[str, typer.Argument(metavar="NEW", help=local.BOT_HELP)],
    old: Annotated[str, typer.Argument(metavar="OLD", help="The bot to compare it with.")],
    against: local.AgainstFlag = None,
    players: local.PlayersFlag = None,
    margin: local.MarginFlag = 25,
    seconds: Annotated[float, typer.Option(metavar="N", help="Give up after so long.")] = 120,
    jobs: local.JobsFlag = None,
    require_better: Annotated[
        bool, typer.Option("--require-better", help="End with status 1 unless NEW is better.")
    ] = False,
    seed: local.SeedFlag = None,
    option: local.OptionFlag = None,
    time_ms: local.TimeFlag = None,
    move_ms: local.MoveFlag = None,
    package: local.PackageFlag = None,
    no_sandbox: local.NoSandboxFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Find out whether NEW is better than OLD.

    Both play the same deals, seats and opponents, by the ladder's rules, until the answer is
    clear. Ctrl-C shows what is known so far.
    """
    from arena.cli.comparing import LocalComparison
    from arena.cli.referees import Referees

    local.check_margin(margin)
    local.check_seconds(seconds)
    game = games.get(game_name)
    seats, options = local.ladder_table(game, players, option)
    against = local.opponents(game, against)
    loaded = local.load_players(game, [new, old, *against])
    limits = local.limits(game, time_ms, move_ms)
    template = MatchSpec(
        game.name,
        options,
        loaded[:2],
        0,
        local.seed_bytes(seed),
        limits,
        packages=local.packages(package),
    )
    comparison = LocalComparison(template, loaded[2:], seats, margin)

    sandboxed = local.wants_sandbox(no_sandbox)
    with (
        Referees(jobs, sandboxed) as referees,
        progress_by_share("Comparing") as show,
        contextlib.suppress(KeyboardInterrupt),
    ):
        start = time.monotonic()
        referees.while_waiting = lambda: show(
            max((time.monotonic() - start) / seconds, comparison.conclusion.progress)
        )
        comparison.run(referees, start + seconds)

    _print(comparison, against, as_json)
    if require_better and comparison.conclusion.verdict != "better":
        raise typer.Exit(1)


def _print(comparison: "LocalComparison", against: list[str], as_json: bool) -> None:
    import msgspec

    comparison.faults.tell()
    result = comparison.conclusion
    if as_json:
        return print_json(msgspec.to_builtins(result))
    new, old = (player.label for player in comparison.template.players)
    say(result.sentence(new, old, comparison.margin))
    comparison.show_figures(against, "Difference")
