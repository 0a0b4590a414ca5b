"""The competition that a bot is meant for, and its deadline."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from arena.cli.client import Client, Declined


def competition(client: Client, slug: str) -> Any:
    """As the API gives it, but with the asker's own deadline."""
    try:
        found = client.get(f"competitions/{slug}/") if re.fullmatch(r"[\w-]+", slug) else None
    except Declined:
        found = None
    if not found:
        raise Declined(
            f"There is no competition {slug!r}, or you have not joined it. "
            f"Join at {client.url}/competitions/join/"
        )
    # In a public one, the first upload joins.
    with suppress(Declined):
        found["deadline"] = client.get(f"competitions/{slug}/membership/")["deadline"]
    return found


def open_ladder(client: Client, game: str) -> Any:
    """Or None. Its slug is not the game's name if a competition had that first."""
    competitions = client.rows("competitions/", game=game)
    return next((each for each in competitions if each["open_ladder"]), None)


def still_open(client: Client, game: str | None = None) -> list[Any]:
    """The competitions that the asker belongs to and can enter. Sites before 1.3 name none."""
    try:
        return [each for each in client.rows("me/deadlines/") if game in (None, each["game"])]
    except Declined:
        return []


def in_words(found: Any) -> str:
    if found.get("open_ladder"):
        return f"the open ladder of {found['name']}, which has no deadline"
    name = f"{found['name']} ({found['slug']})"
    if not found["deadline"]:
        return f"{name}, which has no deadline yet"
    deadline = datetime.fromisoformat(found["deadline"]).astimezone()
    moment = f"{deadline:%a} {deadline.day} {deadline:%b %Y at %H:%M %Z}"
    minutes = int((deadline - datetime.now(UTC)).total_seconds() // 60)
    if minutes < 0:
        return f"{name}, where your deadline was {moment}"
    return f"{name}, where your deadline is {moment}, in {_span(minutes)}"


def _span(minutes: int) -> str:
    """Rounded down, so that nobody counts on time that they lack."""
    for unit, size in (("days", 24 * 60), ("hours", 60), ("minutes", 1)):
        if minutes >= 2 * size:
            return f"{minutes // size} {unit}"
    return "under 2 minutes"
