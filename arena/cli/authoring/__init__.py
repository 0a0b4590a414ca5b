"""`arena new-game` and `arena add-game`."""

import os
import sys
import tempfile
from pathlib import Path
from typing import Annotated

import typer

import games
from arena.cli import local, shell
from arena.cli.authoring import changes, examining, names, scaffold
from arena.cli.authoring.packages import Package
from arena.cli.output import AUTHORING, BadInput, notice, say
from bots import house


def register(app: typer.Typer) -> None:
    app.command("new-game", rich_help_panel=AUTHORING)(new_game)
    app.command("add-game", rich_help_panel=AUTHORING)(add_game)


def new_game(
    name: Annotated[str, typer.Argument(metavar="NAME", help="Such as: four-corners")],
) -> None:
    """Write the folder NAME, with a small, whole board game to make your own."""
    names.check_spelling(name)
    if os.path.lexists(name):
        raise BadInput(f"{name} already exists here. Choose another name, or another folder.")
    names.check_game_is_free(name)
    names.check_module_is_free(names.module_for(name), Path(name))
    scaffold.write(name, Path(name))
    say(f"Wrote {name}/. Its rules are in {name}/{names.module_for(name)}/rules.py. Next:\n")
    say(f"  {shell.arena('add-game', name)}")
    say(f"  {shell.arena('play', name, 'house:guide', 'house:starter')}")


def add_game(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="It has the pyproject.toml.")],
    no_sandbox: local.NoSandboxFlag = False,
) -> None:
    """Check a game, and only then install or update it. Status 1 if it fails the checks.

    The game's own code runs unconfined, here and on the site. Add only games that you trust.
    """
    with tempfile.TemporaryDirectory() as scratch:
        package = Package.built_from(folder, Path(scratch))
        names.check_package_is_free(package.name)
        for name in package.games:
            names.check_spelling(name)
            names.check_game_is_free(name, package.name)
        for module in package.modules:
            names.check_module_is_free(module, folder, package.name)
        installed = {name: changes.installed_behaviour(name) for name in package.games}
        sandboxed = local.wants_sandbox(no_sandbox)
        try:
            with package.on_path():
                added = [
                    examining.examine(name, package.unpacked, sandboxed) for name in package.games
                ]
                warnings = [changes.warning(game, installed[game.name]) for game in added]
        except examining.Failed as failure:
            say(str(failure).replace(str(package.unpacked), str(folder)))
            say("Failed. Nothing was installed or changed.")
            raise typer.Exit(1) from None
        package.install()
    for game, warning in zip(added, warnings, strict=True):
        verb = "Updated" if installed[game.name] else "Installed"
        say(f"{verb} {game.name}, rules {game.rules}, in {sys.prefix}. Try it:\n")
        say(f"  {shell.arena('play', game.name, *_table(game))}\n")
        if warning:
            notice(f"Warning: {warning}\n")
    say("Restart a site that is running, and its workers: they load games only as they start.")


def _table(game: games.Game) -> list[str]:
    bots = [house.yardstick(house.names(game))] + ["random"] * (game.ladder_players - 1)
    return [local.HOUSE_PREFIX + bot for bot in bots]
