"""Says when this installation would not play as the site does."""

from collections.abc import Iterator
from importlib import metadata
from typing import Any

import games
from arena.cli import own_version
from arena.cli.client import Client, Declined
from arena.cli.output import notice


def compare_with(client: Client, game: str | None = None) -> None:
    """Only `game` matters, if one is given."""
    try:
        kit = client.get("kit/")
    except Declined:
        notice(f"This is Bot Arena {own_version()}, and {client.url} runs an earlier version.")
        return
    if differences := list(_differences(kit, game)) or list(_changed_files(kit)):
        # The kit would replace a whole installation, which may be hosting a site.
        remedy = (
            f"To update, run:\n  {kit['install']}"
            if "+kit" in metadata.version("botarena")
            else f"The line at {client.url}/start/ installs the site's, in a folder of its own."
        )
        notice(" ".join([*differences, remedy]))


def _differences(kit: Any, only: str | None) -> Iterator[str]:
    if kit["version"] != own_version():
        yield f"This is Bot Arena {own_version()}, and the site runs {kit['version']}."
    own = games.available()
    for name, rules in kit["rules"].items():
        if only not in (None, name):
            continue
        if name not in own:
            yield f"The site has the game {name}, which is not installed here."
        elif own[name].rules != rules:
            yield f"You have rules {own[name].rules} of {name}, and the site has rules {rules}."


def _changed_files(kit: Any) -> Iterator[str]:
    """Only a kit's version says exactly which files it has."""
    for name, version in kit["packages"].items():
        for installed in metadata.distributions(name=name):
            if "+kit" in installed.version and installed.version != version:
                yield f"The site's copy of {name} has changed since you installed it."
