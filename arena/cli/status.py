"""`arena status`."""

from collections.abc import Container, Iterable
from typing import Any

import typer

from arena.cli import credentials, destination, marks, updates
from arena.cli.client import Client, Declined
from arena.cli.output import REMOTE, JsonFlag, print_json, print_table, say


def register(app: typer.Typer) -> None:
    app.command(rich_help_panel=REMOTE)(status)


def status(as_json: JsonFlag = False) -> None:
    """Show your bots on the site: their checks, ranks, ratings, practice and marks."""
    login = credentials.load()
    with Client(login) as client:
        username = client.get("me/")["username"]
        bots = list(client.rows("bots/", mine="true", retired="false"))
        standings: dict[int, Any] = {}
        for slug in {bot["competition"] for bot in bots} - {None}:
            standings |= _standings(client, slug)
        still_open = destination.still_open(client)
        # Those who submitted nothing get marks too.
        events = {each["slug"]: each for each in client.rows("competitions/", show="mine")}
        own_marks = {slug: marks.own(client, slug) for slug in events}
        released = {slug: own for slug, own in own_marks.items() if "total" in own}
        for bot in bots:
            has_practice = bot["playing"] and bot["competition"] in events
            bot["standing"] = standings.get(bot["id"])
            bot["forecast"] = _forecast(client, bot) if bot["playing"] else None
            bot["practice"] = (
                marks.practice(client, bot["id"], bot["playing"]) if has_practice else None
            )
        updates.compare_with(client)
    if as_json:
        print_json({"site": client.url, "username": username, "bots": bots, "marks": released})
        return
    say(f"{username} on {client.url}")
    default = login.default.competition if login.default else None
    closed = _closed(events.values(), still_open)
    if login.default and default not in closed:
        say(f"`arena submit {login.default.game}` sends bots to {login.default.competition}.")
    for each in still_open:
        plays = any(bot["competition"] == each["slug"] and bot["playing"] for bot in bots)
        say(f"You have {'a bot' if plays else 'NO bot'} in {destination.in_words(each)}.")
    for slug in closed:
        if (to_come := own_marks[slug].get("to_come", False)) or slug == default:
            ending = " Marks are to come." * to_come
            say(f"Entries to {events[slug]['name']} ({slug}) are closed.{ending}")
    say()
    if bots:
        _show_bots(bots, username, client.url, released.keys())
    elif closed and not still_open:
        say("You have no bots.")
    else:
        say("No bots yet. Upload one with `arena submit GAME BOT`.")
    for slug, own in released.items():
        say(f"\n{marks.marks_in_words(own, slug)}")


def _closed(events: Iterable[Any], still_open: list[Any]) -> list[str]:
    """An extension keeps a competition open for the asker alone."""
    extended = {each["slug"] for each in still_open}
    over = (each for each in events if each["status"] != "open" or each["phase"] == "closed")
    return [each["slug"] for each in over if each["slug"] not in extended]


def _show_bots(bots: list[Any], username: str, site: str, marked: Container[str]) -> None:
    print_table(
        ["Bot", "Competition", ">Playing", "Last upload", ">Rank", ">Elo", ">Games"],
        (_row(bot, username) for bot in bots),
    )
    for bot in bots:
        last = bot["latest"]
        if last["status"] == "rejected":
            say(f"\n{bot['name']}@{last['number']} was rejected. {last['message']}")
        if bot["forecast"]:
            say(f"\nA more precise rating for {bot['name']}? {bot['forecast']['words']}")
        if bot["practice"] and bot["competition"] not in marked:
            say(f"\nPractice of {bot['name']}@{bot['playing']} in {bot['competition']}:")
            say(marks.practice_in_words(bot["practice"], site))


def _standings(client: Client, slug: str) -> dict[int, Any]:
    try:
        return {
            row["bot"]: row for row in client.rows(f"competitions/{slug}/standings/", limit=500)
        }
    except Declined:
        return {}  # The organiser has hidden them.


def _forecast(client: Client, bot: Any) -> Any:
    """None if nothing is to come. Sites before 1.5 make none."""
    try:
        forecast = client.get(f"bots/{bot['id']}/versions/{bot['playing']}/forecast/")
    except Declined:
        return None
    return forecast if forecast["steps"] else None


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
