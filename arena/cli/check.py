"""`arena check`."""

from typing import Annotated

import typer

import games
from arena.cli import local
from arena.cli.output import WRITING, JsonFlag, print_json, say
from bots.check import Verdict, check_spec, verdict
from bots.referee import Referee
from bots.submission import SubmissionError, UnreadablePath


def register(app: typer.Typer) -> None:
    app.command(rich_help_panel=WRITING)(check)


def check(
    game_name: local.GameName,
    bot: local.BotArgument,
    players: Annotated[int | None, typer.Option(metavar="N", help="Seats at the table.")] = None,
    option: local.OptionFlag = None,
    time_ms: local.TimeFlag = None,
    move_ms: local.MoveFlag = None,
    no_sandbox: local.NoSandboxFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Run the site's upload check. Status 1 if the bot would be refused.

    The table is that of the game's open ladder. For a competition, give its seats and options.
    """
    game = games.get(game_name)
    seats = game.ladder_players if players is None else players
    options = game.setup(seats, {**game.ladder_options, **game.parse_options(option or [])})
    try:
        (player,) = local.load_players(game, [bot])
    except UnreadablePath:
        raise
    except SubmissionError as refusal:
        answer = Verdict(False, str(refusal), None)
    else:
        assert player.submission is not None
        limits = local.limits(game, time_ms, move_ms)
        spec = check_spec(game.name, seats, options, limits, player.submission)
        with Referee(sandboxed=local.wants_sandbox(no_sandbox)) as referee:
            answer = verdict(referee.play(spec))
    if as_json:
        print_json({"ok": answer.ok, "message": answer.message})
    else:
        say(f"{'Passed' if answer.ok else 'Refused'}. {answer.message}")
    raise typer.Exit(0 if answer.ok else 1)
