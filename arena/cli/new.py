"""`arena new`."""

from pathlib import Path
from typing import Annotated

import typer

import games
from arena.cli import shell
from arena.cli.local import HOUSE_PREFIX, GameName
from arena.cli.output import WRITING, BadInput, say
from bots import house


def register(app: typer.Typer) -> None:
    app.command(rich_help_panel=WRITING)(new)


def new(
    game_name: GameName,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to write it.")] = Path(
        "bot.py"
    ),
) -> None:
    """Write a commented starter bot. An existing file is never overwritten."""
    game = games.get(game_name)
    starter = house.submission(game, "starter")
    if len(starter.files) > 1:
        folder = file.with_suffix("")
        file, targets = folder, {folder / name: data for name, data in starter.files.items()}
    else:
        file = file / "bot.py" if file.is_dir() else file
        targets = {file: starter.files[starter.entry]}
    if file.exists():
        raise BadInput(f"{file} already exists. Name another file: arena new {game.name} FILE")
    for path, data in targets.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as stream:
            stream.write(data)
    rivals = [f"{HOUSE_PREFIX}starter"] * (game.ladder_players - 1)
    say(f"Wrote {file}. Edit it, then:\n")
    say(f"  {shell.arena('play', game.name, file, *rivals)}")
    say(f"  {shell.arena('check', game.name, file)}")
    say(f"  {shell.arena('submit', game.name, file)}")
