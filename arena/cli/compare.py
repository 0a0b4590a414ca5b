"""`arena compare`: is the new bot better than the old one?"""

import contextlib
from typing import TYPE_CHECKING, Annotated

import typer

import games
from arena.cli import local
from arena.cli.output import WRITING, BadInput, JsonFlag, notice, print_json, progress, say
from arena.environment import usable_cores
from bots.match import MatchSpec
from bots.repeats import remedy

if TYPE_CHECKING:
    from arena.cli.comparing import LocalComparison

_BAR_STEPS = 1000


def register(app: typer.Typer) -> None:
    app.command(rich_help_panel=WRITING)(compare)


def compare(
    game_name: local.GameName,
    new: Annotated[str, typer.Argument(metavar="NEW", help=local.BOT_HELP)],
    old: Annotated[str, typer.Argument(metavar="OLD", help="The bot to compare it with.")],
    against: Annotated[
        list[str] | None,
        typer.Option(metavar="BOT", help="An opponent. May be repeated. Default: house bots."),
    ] = None,
    players: Annotated[
        int | None, typer.Option(metavar="N", help="Seats at the table. Default: as on the ladder.")
    ] = None,
    margin: Annotated[
        float, typer.Option(metavar="ELO", help="A smaller difference counts as equal.")
    ] = 25,
    seconds: Annotated[float, typer.Option(metavar="N", help="Give up after so long.")] = 120,
    jobs: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=256, help="Matches at once. Default: one per core."),
    ] = None,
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
    from arena.ratings.batches import usual_opponents
    from arena.ratings.sequential import MARGINS

    if not MARGINS[0] <= margin <= MARGINS[1]:
        raise BadInput(f"--margin is {MARGINS[0]} to {MARGINS[1]} Elo.")
    if not seconds > 0:
        raise BadInput("--seconds must be above 0.")
    game = games.get(game_name)
    seats = game.ladder_players if players is None else players
    options = {**game.ladder_options, **game.parse_options(option or [])}
    game.setup(seats, options)
    against = against or [local.HOUSE_PREFIX + name for name in usual_opponents(game)]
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
    with progress("Comparing", _BAR_STEPS) as advance, contextlib.suppress(KeyboardInterrupt):
        shown = 0

        def report(share: float) -> None:
            nonlocal shown
            steps = max(0, int(share * _BAR_STEPS) - shown)
            shown += steps
            advance(steps)

        comparison.run(seconds, jobs or usable_cores(), sandboxed, report)

    _print(comparison, against, as_json)
    if require_better and comparison.conclusion.verdict != "better":
        raise typer.Exit(1)


def _print(comparison: "LocalComparison", against: list[str], as_json: bool) -> None:
    import msgspec

    for label, (count, failure) in comparison.faults.items():
        notice(f"{label} faulted in {count:,} games. The first time: {local.explained(failure)}")
    result = comparison.conclusion
    if as_json:
        return print_json(msgspec.to_builtins(result))
    new, old = (player.label for player in comparison.template.players)
    say(result.sentence(new, old, comparison.margin))
    if result.games:
        interval = f"{result.low:+.0f} to {result.high:+.0f}"
        opponents = ", ".join(against)
        say(f"Difference: {result.elo:+.0f} Elo (95% interval {interval})")
        say(f"Games: {result.games:,} each, at {comparison.seats} seats, against {opponents}")
    if result.repeats > result.games:
        left_out = f"{result.repeats:,} more only repeated those, and are left out."
        say(f"{left_out} {remedy(games.get(comparison.template.game))}")
