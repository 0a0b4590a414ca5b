"""What the commands that play on this machine share: their flags, and reading them."""

import hashlib
import secrets
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path
from typing import Annotated, Any

import typer

import games
import sandbox
from arena.cli.output import BadInput, notice
from bots import house
from bots.explanations import explain
from bots.match import LONGEST_TIME_MS, Failure, Limits, Player, limits_for, unique_labels
from bots.packages import PackageError, chosen
from bots.submission import read_path, upload_of
from bots.submission.names import shown
from games.records import MalformedRecord, Record, read

BOT_HELP = "A .py file, a .zip, a folder, or house:NAME."
HOUSE_PREFIX = "house:"

GameName = Annotated[str, typer.Argument(metavar="GAME", help="`arena games` lists them.")]
BotArgument = Annotated[str, typer.Argument(metavar="BOT", help=BOT_HELP)]
RecordsArgument = Annotated[Path, typer.Argument(metavar="FILE", help="Records, one per line.")]
OptionFlag = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="KEY=VALUE", help="An option of the game. May be repeated."),
]
SeedFlag = Annotated[
    str | None,
    typer.Option("--seed", metavar="S", help="Any text. The same seed gives the same games."),
]
TimeFlag = Annotated[
    int | None,
    typer.Option(
        "--time-ms",
        metavar="N",
        min=1,
        max=LONGEST_TIME_MS,
        help=f"CPU time per bot and game. Default: the game's, usually {Limits().time_ms}.",
    ),
]
MoveFlag = Annotated[
    int | None,
    typer.Option(
        "--move-ms",
        metavar="N",
        min=0,
        max=LONGEST_TIME_MS,
        help="CPU time for one decision, or 0 for no such limit. Default: the game's, usually 0.",
    ),
]
PackageFlag = Annotated[
    list[str] | None,
    typer.Option(
        "--package",
        metavar="NAME",
        help="An installed package that bots may import, such as scipy. May be repeated.",
    ),
]
RecordsFlag = Annotated[
    Path | None,
    typer.Option("--records", metavar="FILE", help="Save the games, one record per line."),
]
PlayersFlag = Annotated[
    int | None,
    typer.Option("--players", metavar="N", help="Seats at the table. Default: as on the ladder."),
]
AgainstFlag = Annotated[
    list[str] | None,
    typer.Option(
        "--against", metavar="BOT", help="An opponent. May be repeated. Default: house bots."
    ),
]
MarginFlag = Annotated[
    float, typer.Option("--margin", metavar="ELO", help="A smaller difference counts as equal.")
]
JobsFlag = Annotated[
    int | None,
    typer.Option("--jobs", metavar="N", min=1, max=256, help="Cores to use. Default: all."),
]
NoSandboxFlag = Annotated[
    bool, typer.Option("--no-sandbox", help="Run the bots unconfined. Only for code you trust.")
]


def limits(game: games.Game, time_ms: int | None, move_ms: int | None) -> Limits:
    return limits_for(game, {"time_ms": time_ms, "move_ms": move_ms})


def packages(names: Sequence[str] | None) -> tuple[str, ...]:
    try:
        return chosen(names or ())
    except PackageError as error:
        raise BadInput(str(error)) from None


def ladder_table(
    game: games.Game, players: int | None, option: Sequence[str] | None
) -> tuple[int, dict[str, Any]]:
    """The seats and options of the game's ladder, but for what the flags change."""
    seats = game.ladder_players if players is None else players
    options = {**game.ladder_options, **game.parse_options(option or [])}
    game.setup(seats, options)
    return seats, options


def opponents(game: games.Game, against: Sequence[str] | None) -> list[str]:
    from arena.ratings.batches import usual_opponents

    return list(against or (HOUSE_PREFIX + name for name in usual_opponents(game)))


def check_seconds(seconds: float) -> None:
    if not seconds > 0:
        raise BadInput("--seconds must be above 0.")


def check_margin(margin: float) -> None:
    from arena.ratings.sequential import MARGINS

    if not MARGINS[0] <= margin <= MARGINS[1]:
        raise BadInput(f"--margin is {MARGINS[0]} to {MARGINS[1]} Elo.")


def load_players(game: games.Game, arguments: Sequence[str]) -> list[Player]:
    """A player for each BOT argument, labelled with its file's name and `#2` for a repeat."""
    names, submissions = [], []
    for argument in arguments:
        if argument.startswith(HOUSE_PREFIX):
            name, submission = argument, house.submission(game, argument.removeprefix(HOUSE_PREFIX))
        else:
            path = _bot_path(argument, house.names(game))
            name, submission = shown(path.name or path.resolve().name), read_path(path)
        names.append(name)
        submissions.append(submission)
    return list(map(Player, unique_labels(names), submissions))


def upload_for(game_name: str, argument: str) -> tuple[str, bytes]:
    """The file name and bytes to send for a BOT. Only a house bot needs its game installed."""
    if not argument.startswith(HOUSE_PREFIX):
        return upload_of(_bot_path(argument))
    game, name = games.get(game_name), argument.removeprefix(HOUSE_PREFIX)
    return house.filename(game, name), house.source(game, name)


def _bot_path(argument: str, house_names: Sequence[str] = ()) -> Path:
    # An empty argument is an unset shell variable, but as a path it would be the whole folder.
    if not argument:
        raise BadInput(f"A BOT argument is empty. {BOT_HELP}")
    if argument in house_names and not Path(argument).exists():
        raise BadInput(f"There is no file {argument}. The house bot is {HOUSE_PREFIX}{argument}.")
    return Path(argument)


def seed_bytes(text: str | None) -> bytes:
    if text is None:
        return secrets.token_bytes(32)
    return hashlib.sha256(text.encode(errors="surrogateescape")).digest()


def match_name(secret: bytes, labels: Sequence[str]) -> str:
    """Tells matches apart in joined files, and repeats with the seed without giving it away."""
    return f"local-{hashlib.sha256(secret + repr(list(labels)).encode()).hexdigest()[:12]}"


def wants_sandbox(no_sandbox: bool) -> bool:
    """Whether bots will be confined. If not, the user is told."""
    if not no_sandbox and sandbox.available():
        return True
    reason = "" if no_sandbox else "This system has no sandbox. "
    notice(f"{reason}The bots run without a sandbox, and can do anything that you can.")
    return False


def read_records(file: Path) -> list[Record]:
    try:
        return read(file.read_bytes())
    except MalformedRecord as error:
        raise BadInput(f"{file}: {error}") from None


def check_output(path: Path, inputs: Sequence[str | Path]) -> None:
    """Finds out before the work is done that it could not be saved, or would destroy an input."""
    if not path.exists():
        path.touch()
        path.unlink()
    elif any(Path(other).exists() and path.samefile(other) for other in inputs):
        raise BadInput(f"{path} is also an input, and would be overwritten. Name another file.")
    elif path.is_file() or path.is_dir():
        path.open("ab").close()


def explained(failure: Failure) -> str:
    """With the flag that pages cannot speak of, if the bot wants a package that is installed."""
    owners = metadata.packages_distributions() if failure.cause == "missing-module" else {}
    if found := owners.get((failure.module or "").partition(".")[0]):
        hint = f"If your competition offers {found[0]}, add --package {found[0]} to this command."
        return f"{explain(failure)}\n{hint}"
    return explain(failure)
