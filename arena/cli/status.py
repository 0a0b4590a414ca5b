"""`arena status`."""

from typing import Any

import typer

from arena.cli import credentials, destination, updates
from arena.cli.client import Client, Declined
from arena.cli.output import REMOTE, JsonFlag, print_json, print_table, say


def register(app: typer.Typer) -> None:
    app.command(rich_help_panel=REMOTE)(status)


def status(as_json: JsonFlag = False) -> None:
    """Show your bots on the site: their checks, ranks and ratings."""
    login = credentials.load()
    with Client(login) as client:
        username = client.get("me/")["username"]
        bots = list(client.rows("bots/", mine="true", retired="false"))
        standings: dict[int, Any] = {}
        for slug in {bot["competition"] for bot in bots} - {None}:
            standings |= _standings(client, slug)
        still_open = destination.still_open(client)
        updates.compare_with(client)
    bots = [bot | {"standing": standings.get(bot["id"])} for bot in bots]
    if as_json:
        print_json({"site": client.url, "username": username, "bots": bots})
        return
    say(f"{username} on {client.url}")
    if login.default:
        say(f"`arena submit {login.default.game}` sends bots to {login.default.competition}.")
    for each in still_open:
        plays = any(bot["competition"] == each["slug"] and bot["playing"] for bot in bots)
        say(f"You have {'a bot' if plays else 'NO bot'} in {destination.in_words(each)}.")
    say()
    if not bots:
        say("No bots yet. Upload one with `arena submit GAME BOT`.")
        return
    print_table(
        ["Bot", "Competition", ">Playing", "Last upload", ">Rank", ">Elo", ">Games"],
        (_row(bot, username) for bot in bots),
    )
    for bot in bots:
        last = bot["latest"]
        if last["status"] == "rejected":
            say(f"\n{bot['name']}@{last['number']} was rejected. {last['message']}")


def _standings(client: Client, slug: str) -> dict[int, Any]:
    try:
        return {
            row["bot"]: row for row in client.rows(f"competitions/{slug}/standings/", limit=500)
        }
    except Declined:
        return {}  # The organiser has hidden them.


def _row(bot: Any, username: str) -> list[object]:
    last, standing = bot["latest"], bot["standing"]
    rating: list[object] = ["-", "-", "-"]
    if standing and standing["elo"] is not None:
        elo = f"{standing['elo']:.0f}"
        if standing["low"] is not None:
            elo += f" ±{(standing['high'] - standing['low']) / 2:.0f}"
        rating = [standing["rank"] or "-", elo, f"{standing['games']:,}"]
    upload = f"{last['number']}: {last['status']}"
    playing = f"{bot['playing']}: benched" if standing and standing["benched"] else bot["playing"]
    name = bot["name"] if bot["owner"] == username else f"{bot['owner']}/{bot['name']}"
    return [name, bot["competition"], playing or "-", upload, *rating]
