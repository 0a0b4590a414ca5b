"""`arena games`."""

import typer

import games
from arena.cli.local import HOUSE_PREFIX
from arena.cli.output import WRITING, JsonFlag, print_json, print_table, say
from bots import house
from bots.catalogue import describe


def register(app: typer.Typer) -> None:
    app.command("games", rich_help_panel=WRITING)(list_games)


def list_games(as_json: JsonFlag = False) -> None:
    """List the games, their options and their house bots."""
    installed = games.available().values()
    if as_json:
        print_json([describe(game) for game in installed])
        return
    for game in installed:
        credit = "a traditional game" if game.designer == "Traditional" else f"by {game.designer}"
        say(f"{game.name}: {game.title}, {credit}, for {game.table_sizes} players")
        say(game.summary)
        say(f"House bots: {' '.join(HOUSE_PREFIX + name for name in house.names(game))}\n")
        if game.options:
            print_table(["Option", "Values", "Default", "Meaning"], map(_row, game.options))
            say()


def _row(option: games.Option) -> list[str]:
    default = "" if option.default is None else option.format(option.default)
    return [option.name, option.allowed, default or "-", option.help]
