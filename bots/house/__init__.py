"""House bots: ordinary bots that ship with a game and fill its tables.

Each is a file or a folder. It is read as data and runs in the sandbox, like any upload.
"""

from collections.abc import Container
from functools import cache
from pathlib import Path

from bots.submission import Submission, read_upload, upload_of
from bots.submission.archive import zip_files
from games import Game, SetupError
from games.errors import quote

__all__ = [
    "anchors",
    "filename",
    "is_master",
    "is_public",
    "names",
    "source",
    "submission",
    "tutorial_sources",
    "yardstick",
]

_HERE = Path(__file__).parent
_NETWORK_BOT = _HERE / "network_bot.py"  # The entry file of a trained bot that has none.
_WEAKEST_FIRST = ("random", "starter", "guide", "search", "expert")
_ANCHOR_ELO = 1500.0


def names(game: Game) -> list[str]:
    """The usual names in their usual order, then any others. All games have random and starter."""
    found = _paths(game).keys()
    return [name for name in _WEAKEST_FIRST if name in found] + sorted(found - set(_WEAKEST_FIRST))


def source(game: Game, name: str) -> bytes:
    """The bot as it would be uploaded: a Python file, or a zip if it has several files."""
    return _upload(game, name)[1]


def filename(game: Game, name: str) -> str:
    """The name that goes with `source`."""
    return _upload(game, name)[0]


@cache
def submission(game: Game, name: str) -> Submission:
    """The bot, ready for the referee."""
    return read_upload(*_upload(game, name))


def is_public(game: Game, name: str) -> bool:
    """Whether the site shows the bot's source to everyone."""
    return name != "expert" and not is_master(game, name)


def is_master(game: Game, name: str) -> bool:
    """A plug-in's bot of that name is a bot like any other."""
    return name == "master" and not game.house_folder


def anchors(game: Game) -> dict[str, float]:
    """The house bot whose Elo is fixed, so that a rating means the same over time.

    There is only one: two would bend the scale wherever their true gap differs.
    """
    return {yardstick(names(game)): _ANCHOR_ELO}


def yardstick(among: Container[str]) -> str:
    """The house bot that is sensible, and cheap to run."""
    return "guide" if "guide" in among else "starter"


def tutorial_sources(game: Game) -> list[bytes]:
    """The tutorial's bots in order, which anyone may copy. Most games have none."""
    return [path.read_bytes() for path in sorted((_folder(game) / "tutorial").glob("step*.py"))]


def _folder(game: Game) -> Path:
    if game.house_folder:
        return game.house_folder
    # A plug-in that has the name of a built-in game must not be given that game's bots.
    is_built_in = game.view.__module__.startswith("games.")
    return _HERE / (game.name.replace("-", "_") if is_built_in else "any_game")


@cache
def _paths(game: Game) -> dict[str, Path]:
    return _bots_in(_HERE / "any_game") | _bots_in(_folder(game))


def _bots_in(folder: Path) -> dict[str, Path]:
    files = {path.stem: path for path in folder.glob("[a-z]*.py")}
    entries = [*folder.glob("[a-z]*/bot.py"), *folder.glob("[a-z]*/weights.npz")]
    return files | {path.parent.name: path.parent for path in entries}


@cache
def _upload(game: Game, name: str) -> tuple[str, bytes]:
    if name not in _paths(game):
        raise SetupError(
            f"{game.title} has no house bot {quote(name)}. It has: {', '.join(names(game))}."
        )
    path = _paths(game)[name]
    if is_master(game, name):
        parts = [*(_HERE / "master").glob("[a-z]*.py"), *path.glob("[a-z]*.*")]
        files = {f"master/{part.name}": part.read_bytes() for part in parts}
        entry = files.pop("master/bot.py")
        return f"{name}.zip", zip_files(files | {"bot.py": entry, "master/__init__.py": b""})
    if (path / "weights.npz").exists() and not (path / "bot.py").exists():
        files = {part: (path / part).read_bytes() for part in ("features.py", "weights.npz")}
        return f"{name}.zip", zip_files(files | {"bot.py": _NETWORK_BOT.read_bytes()})
    return upload_of(path)
