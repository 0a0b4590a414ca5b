"""`arena check`."""

import platform
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

import msgspec
import typer

import games
from arena.cli import credentials, local
from arena.cli.output import WRITING, BadInput, JsonFlag, notice, print_json, say
from bots import packages
from bots.check import Verdict, check_spec, verdict
from bots.match import limits_for
from bots.referee import Referee
from bots.submission import SubmissionError, UnreadablePath, compiled


@dataclass
class _Terms:
    """What a bot is checked under, before the flags."""

    game: games.Game
    players: int
    options: Mapping[str, Any]
    limits: Mapping[str, int | None] = field(default_factory=dict)
    packages: tuple[str, ...] = ()
    refuses_compiled: str | None = None
    """The name of the competition, if it does."""
    if_module_is_missing: str = "If your competition offers it, add --competition SLUG."


def register(app: typer.Typer) -> None:
    app.command(rich_help_panel=WRITING)(check)


def check(
    game_name: local.GameName,
    bot: local.BotArgument,
    competition: Annotated[
        str | None,
        typer.Option(
            metavar="SLUG",
            help="Take its seats, options, limits and packages from the site. "
            "By default, the one that `arena login` saved.",
        ),
    ] = None,
    players: Annotated[int | None, typer.Option(metavar="N", help="Seats at the table.")] = None,
    option: local.OptionFlag = None,
    time_ms: local.TimeFlag = None,
    move_ms: local.MoveFlag = None,
    package: local.PackageFlag = None,
    no_sandbox: local.NoSandboxFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Run the site's upload check. Status 1 if the bot would be refused.

    With no competition, the table is that of the game's open ladder, and no site is asked.
    """
    terms = _terms(game_name, competition)
    game, seats = terms.game, terms.players if players is None else players
    options = game.setup(seats, {**terms.options, **game.parse_options(option or [])})
    flags = {"time_ms": time_ms, "move_ms": move_ms}
    limits = limits_for(game, {**terms.limits, **{k: v for k, v in flags.items() if v is not None}})
    offered = local.packages([*terms.packages, *(package or [])])
    last_word = ""
    try:
        (player,) = local.load_players(game, [bot])
        assert player.submission is not None
        if terms.refuses_compiled and (
            reason := compiled.refusal(player.submission, terms.refuses_compiled)
        ):
            raise SubmissionError(reason)
    except UnreadablePath:
        raise
    except SubmissionError as refusal:
        answer = Verdict(False, str(refusal), None)
    else:
        spec = check_spec(game.name, seats, options, limits, player.submission, packages=offered)
        with Referee(sandboxed=local.wants_sandbox(no_sandbox)) as referee:
            result = referee.play(msgspec.structs.replace(spec, rules=game.rules))
        answer, failure = verdict(result), result.players[0].failure
        if failure and failure.cause == "missing-module":
            last_word = terms.if_module_is_missing
    if as_json:
        print_json({"ok": answer.ok, "message": answer.message})
    else:
        say(f"{'Passed' if answer.ok else 'Refused'}. {answer.message}")
    if last_word:
        notice(last_word)
    raise typer.Exit(0 if answer.ok else 1)


def _terms(game_name: str, slug: str | None) -> _Terms:
    if slug is not None:
        return _terms_of(credentials.load(), slug, game_name)
    if (login := credentials.saved()) and (default := login.competition_for(game_name)):
        try:
            return _terms_of(login, default, game_name)
        except BadInput as error:
            notice(f"{error}\nSo this check has the game's usual settings, not those of {default}.")
    game = games.get(game_name)
    return _Terms(game, game.ladder_players, game.ladder_options)


def _terms_of(login: credentials.Login, slug: str, game_name: str) -> _Terms:
    # Imported late: httpx is slow to load, and most checks do without it.
    from arena.cli import destination, updates
    from arena.cli.client import Client

    with Client(login) as client:
        found = destination.competition(client, slug)
        updates.compare_with(client, found["game"])
    if found["game"] != game_name:
        raise BadInput(f"{found['name']} is for {found['game']}, not {game_name}.")
    notice(f"Checking for {destination.in_words(found)}.")
    offered = found.get("packages", [])
    usable = _usable_packages(offered, found.get("runtime"))
    lacking = ", ".join(name for name in offered if name not in usable)
    try:
        game = games.get(game_name, found.get("rules"))
    except games.RulesNotInstalled:
        raise BadInput(f"{found['name']} plays rules that you do not have. Update first.") from None
    return _Terms(
        game,
        found["players"],
        found["options"],
        {"move_ms": 0, **found["limits"]},
        usable,
        None if found.get("allow_compiled", True) else found["name"],
        lacking and f"The site has {lacking}, and this computer does not: see the line above.",
    )


def _usable_packages(names: list[str], runtime: Any) -> tuple[str, ...]:
    """Those that are installed here. Says how this Python differs from the site's."""
    if not runtime:
        return ()
    if runtime["python"].split(".")[:2] != list(platform.python_version_tuple()[:2]):
        notice(
            f"The site has Python {runtime['python']}, and this is {platform.python_version()}. "
            "Code that only this one knows will pass here and fail there."
        )
    usable, same = [], True
    for name in names:
        try:
            same &= packages.versions([name])[name] == runtime["versions"].get(name)
            usable.append(name)
        except packages.PackageError:
            same = False
    if not same:
        notice(
            f"Bots may import {', '.join(names)} there. To have the site's versions here, run:\n"
            f"  {runtime['install']}"
        )
    return tuple(usable)
