"""`arena submit`."""

import re
import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from arena.cli import credentials, destination, local, marks, updates
from arena.cli.client import Client, Declined
from arena.cli.output import REMOTE, BadInput, JsonFlag, notice, print_json, progress, say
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
        typer.Option(
            metavar="SLUG",
            help="Where to enter. By default, the competition that `arena login` saved, or else "
            "the game's open ladder.",
        ),
    ] = None,
    note: Annotated[str, typer.Option(help="What changed in this version.")] = "",
    wait: Annotated[
        bool,
        typer.Option(help="Wait for the site's check, and up to a minute for practice results."),
    ] = True,
    as_json: JsonFlag = False,
) -> None:
    """Upload a bot, or a new version of your bot of the same name.

    Status 1 if the site refuses it or it fails its check. The previous version then plays on.
    """
    login = credentials.load()
    slug = competition or login.competition_for(game)
    outcome: dict[str, Any] = dict.fromkeys(
        ["ok", "message", "bot", "version", "competition", "deadline", "practice"]
    )
    with Client(login) as client:
        home = None
        try:
            file = local.upload_for(game, bot)
            read_upload(*file)
            home = (
                destination.competition(client, slug)
                if slug
                else destination.open_ladder(client, game)
            )
            bot_id, version = _upload(client, game, home, name or _name(file[0]), file, note)
        except UnreadablePath:
            raise
        except (Declined, SubmissionError) as refusal:
            outcome |= {"ok": False, "message": str(refusal)}
            summary = f"Refused. {refusal}"
            if home:
                summary += f"\nIt was meant for {destination.in_words(home)}."
        else:
            home = home or destination.open_ladder(client, game)  # A first upload makes it.
            # Said at once, since the wait may be broken off.
            (notice if as_json else say)(f"Sent to {destination.in_words(home)}.")
            if wait:
                version = _checked(client, bot_id, version)
            ok = version["status"] != "rejected"
            outcome |= {"ok": ok, "message": version["message"], "bot": bot_id, "version": version}
            summary = f"{_summary(version)}\n{client.url}/bots/{bot_id}/"
        if home:
            outcome |= {"competition": home["slug"], "deadline": home["deadline"]}
        if not as_json:
            say(summary)
        # The bot is in: a failure from here on must not look like a failed upload.
        if wait and outcome["ok"] and version["status"] == "ready":
            try:
                outcome["practice"] = marks.awaited_practice(client, bot_id, version["number"])
            except BadInput as error:
                notice(f"\n{error}\nThe bot is in. For any practice results, see `arena status`.")
        if as_json:
            print_json(outcome)
        elif outcome["practice"]:
            say(f"\nPractice:\n{marks.practice_in_words(outcome['practice'], client.url)}")
        with suppress(BadInput):
            updates.compare_with(client, game)
            if not competition:
                _warn_of_others(client, game, slug)
    raise typer.Exit(0 if outcome["ok"] else 1)


def _warn_of_others(client: Client, game: str, default: str | None) -> None:
    """Whoever did not say where a bot goes may not know. A default may be last term's."""
    others = destination.still_open(client, game)
    if any(each["slug"] == default for each in others):
        return
    for each in others:
        notice(
            f"\nWARNING: this bot is NOT entered in {destination.in_words(each)}.\n"
            f"To enter it, submit again with --competition {each['slug']}, or first run:\n"
            f"  arena login {client.url} --competition {each['slug']}"
        )


def _name(filename: str) -> str:
    stem = "".join(filter(str.isprintable, Path(filename).stem))
    return " ".join(re.sub("[@#]", " ", stem).split())[:_LONGEST_NAME].strip() or "bot"


def _upload(
    client: Client, game: str, home: Any, name: str, file: tuple[str, bytes], note: str
) -> tuple[int, Any]:
    """The bot's id and its new version. With no `home`, the site decides."""
    where = {"competition": home["slug"]} if home else {}
    same = client.rows("bots/", mine="true", game=game, name=name, **where)
    if home and (existing := next(same, None)):
        return existing["id"], client.upload(f"bots/{existing['id']}/versions/", file, note=note)
    created = client.upload("bots/", file, name=name, game=game, note=note, **where)
    return created["id"], created["latest"]


def _checked(client: Client, bot_id: int, version: Any) -> Any:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    pause = 0.2
    with progress("Waiting for the site's check", None):
        while version["status"] == "checking" and time.monotonic() < deadline:
            time.sleep(pause)
            pause = min(pause * 1.3, 3)
            try:
                version = client.get(f"bots/{bot_id}/versions/{version['number']}/")
            except BadInput as error:
                advice = "The upload is in. For the result of its check, see `arena status`."
                raise BadInput(f"{error}\n{advice}") from None
    return version


def _summary(version: Any) -> str:
    if version["status"] == "checking":
        summary = f"Version {version['number']} is waiting for its check: see `arena status`."
    else:
        summary = f"Version {version['number']} is {version['status']}. {version['message']}"
    if version.get("house_bot"):
        summary += f"\nIt is marked as a copy of the house bot {version['house_bot']}."
    if version.get("compiled"):
        summary += "\nIt is marked as holding compiled code."
    return summary
