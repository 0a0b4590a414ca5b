"""`arena tune`: better values for a bot's constants."""

import math
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import games
from arena.cli import local, shell
from arena.cli.output import WRITING, BadInput, JsonFlag, notice, print_json, say
from bots.match import MatchSpec

if TYPE_CHECKING:
    from arena.cli.tune.playing import Tuning

_SECONDS = 60


def register(app: typer.Typer) -> None:
    app.command(rich_help_panel=WRITING)(tune)


def tune(
    game_name: local.GameName,
    bot: local.BotArgument,
    vary: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=LOW..HIGH", help="A top-level constant, and its range. May be repeated."
        ),
    ] = None,
    against: local.AgainstFlag = None,
    seconds: Annotated[
        float | None, typer.Option(metavar="N", help=f"Time in all. Default: {_SECONDS}.")
    ] = None,
    most_games: Annotated[
        int | None,
        typer.Option("--games", metavar="N", min=100, help="Play about so many instead."),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Where to write the tuned bot. Default: beside BOT."),
    ] = None,
    players: local.PlayersFlag = None,
    jobs: local.JobsFlag = None,
    seed: local.SeedFlag = None,
    option: local.OptionFlag = None,
    time_ms: local.TimeFlag = None,
    move_ms: local.MoveFlag = None,
    package: local.PackageFlag = None,
    no_sandbox: local.NoSandboxFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Search for the best values of a bot's constants, and write the tuned bot.

    Its gain is then measured on deals that the search never used. Ctrl-C keeps the best so far.

    For example: arena tune no-thanks bot.py --vary LIMIT=0..30 --vary GREED=0.0..1.0
    """
    started = time.monotonic()
    from arena.cli.referees import Referees
    from arena.cli.tune.saving import Destination
    from arena.cli.tune.variants import Variants

    if seconds is not None and most_games:
        raise BadInput("Give --seconds or --games, and not both.")
    local.check_seconds(seconds := _SECONDS if seconds is None else seconds)
    if seconds == math.inf:
        raise BadInput("--seconds must be finite, since the search is planned to fill them.")
    game = games.get(game_name)
    seats, options = local.ladder_table(game, players, option)
    against = local.opponents(game, against)
    own, *opponents = local.load_players(game, [bot, *against])
    variants = Variants(own, vary or [])
    destination = Destination(variants, game.name, bot, out, against)
    limits, packages = local.limits(game, time_ms, move_ms), local.packages(package)
    secret = local.seed_bytes(seed)
    template = MatchSpec(
        game.name, options, [own], seats, secret, limits, stops_on_repeats=True, packages=packages
    )

    # Only now, since the optimiser is slow to import, and a mistake should be told at once.
    from arena.cli.tune.playing import Budget, Tuning

    tuning = Tuning(template, variants, opponents, seats)
    budget = Budget(started, math.inf, most_games) if most_games else Budget(started, seconds)
    with Referees(jobs, local.wants_sandbox(no_sandbox)) as referees:
        tuning.run(referees, budget)

    tuning.faults.tell()
    values = dict(zip(variants.names, tuning.search.best, strict=True))
    tell = notice if as_json else say
    for name, old in zip(variants.names, variants.own, strict=True):
        tell(f"{name} = {values[name]}  ({'unchanged' if values[name] == old else f'was {old}'})")
    path = destination.write(tuning.search.best) if tuning.search.rounds else None
    tell(f"\nWrote {path or 'nothing.'}\n{_outcome(tuning, own.label)}")
    gain = tuning.comparison.conclusion
    if as_json:
        figures = {name: getattr(gain, name) for name in ("elo", "low", "high", "games")}
        return print_json({"values": values, **figures})
    if tuning.has_changed:
        tuning.comparison.show_figures(against, "Gain on fresh deals")
    if path and tuning.has_changed and gain.verdict == "undecided":
        say("\nTo settle it, with the same opponents and options:")
        say(f"  {shell.arena('compare', game.name, path, bot)}")


def _outcome(tuning: "Tuning", label: str) -> str:
    search, gain = tuning.search, tuning.comparison.conclusion
    if not search.rounds:
        return "It was stopped, or ran out of --seconds, before any values had been tried."
    if not search.has_seen_difference:
        return "No value did better or worse than another. Does the bot use these constants?"
    if not tuning.has_changed:
        return f"The search came back to the values that {label} has."
    if not gain.games:
        return "It ended before the gain was measured."
    return {
        "better": f"The tuned bot is better than {label}.",
        "worse": f"The tuned bot is worse than {label}, so keep that. Try other ranges.",
        "equal": f"No gain was shown: it is about as strong as {label}.",
        "undecided": f"No gain was shown: these games cannot tell it from {label}.",
    }[gain.verdict]
