"""`arena submit`."""

import re
import time
from pathlib import Path
from typing import Annotated, Any

import typer

from arena.cli import credentials, local
from arena.cli.client import Client, Declined
from arena.cli.output import REMOTE, JsonFlag, print_json, progress, say
from bots.submission import SubmissionError, UnreadablePath, read_upload

_LONGEST_NAME = 40
_PATIENCE_SECONDS = 120


def register(app: typer.Typer) -> None:
    app.command(rich_help_panel=REMOTE)(submit)


def submit(
    game: Annotated[str, typer.Argument(metavar="GAME", help="The game that the bot plays.")],
    bot: local.BotArgument,
    name: Annotated[
        str | None, typer.Option(help="The bot's name on the site; by default, the file's.")
    ] = None,
    competition: Annotated[
        str | None,
        typer.Option(metavar="SLUG", help="Where to enter; by default, the game's open ladder."),
    ] = None,
    note: Annotated[str, typer.Option(help="What changed in this version.")] = "",
    wait: Annotated[bool, typer.Option(help="Wait for the site's check.")] = True,
    as_json: JsonFlag = False,
) -> None:
    """Upload a bot, or a new version of your bot of the same name.

    Status 1 if the site refuses it or it fails its check. The previous version then plays on.
    """
    with Client(credentials.load()) as client:
        try:
            file = local.upload_for(game, bot)
            read_upload(*file)
            bot_id, version = _upload(client, game, competition, name or _name(file[0]), file, note)
        except UnreadablePath:
            raise
        except (Declined, SubmissionError) as refusal:
            outcome = {"ok": False, "message": str(refusal), "bot": None, "version": None}
            summary = f"Refused. {refusal}"
        else:
            if wait:
                version = _checked(client, bot_id, version)
            ok = version["status"] != "rejected"
            outcome = {"ok": ok, "message": version["message"], "bot": bot_id, "version": version}
            summary = f"{_summary(version)}\n{client.url}/bots/{bot_id}/"
    if as_json:
        print_json(outcome)
    else:
        say(summary)
    raise typer.Exit(0 if outcome["ok"] else 1)


def _name(filename: str) -> str:
    stem = "".join(filter(str.isprintable, Path(filename).stem))
    return " ".join(re.sub("[@#]", " ", stem).split())[:_LONGEST_NAME].strip() or "bot"


def _upload(
    client: Client, game: str, slug: str | None, name: str, file: tuple[str, bytes], note: str
) -> tuple[int, Any]:
    """The bot's id and its new version."""
    home = slug or _open_ladder(client, game)
    same = client.rows("bots/", mine="true", game=game, competition=home, name=name)
    if existing := next(same, None):
        return existing["id"], client.upload(f"bots/{existing['id']}/versions/", file, note=note)
    where = {"competition": slug} if slug else {}
    created = client.upload("bots/", file, name=name, game=game, note=note, **where)
    return created["id"], created["latest"]


def _open_ladder(client: Client, game: str) -> str:
    """Its slug is not the game's name if a competition had that first."""
    competitions = client.rows("competitions/", game=game)
    # Without a ladder the upload is refused, in the site's own words.
    return next((each["slug"] for each in competitions if each["open_ladder"]), game)


def _checked(client: Client, bot_id: int, version: Any) -> Any:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    pause = 0.2
    with progress("Waiting for the site's check", None):
        while version["status"] == "checking" and time.monotonic() < deadline:
            time.sleep(pause)
            pause = min(pause * 1.3, 3)
            version = client.get(f"bots/{bot_id}/versions/{version['number']}/")
    return version


def _summary(version: Any) -> str:
    if version["status"] == "checking":
        return f"Version {version['number']} is waiting for its check: see `arena status`."
    return f"Version {version['number']} is {version['status']}. {version['message']}"
