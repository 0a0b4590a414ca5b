"""`arena review`."""

import math
import os
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

import games
from arena.cli import local, shell
from arena.cli.output import (
    RESULTS,
    BadInput,
    JsonFlag,
    notice,
    print_json,
    print_table,
    progress_by_share,
    say,
)
from games.errors import quote
from games.records import Record

if TYPE_CHECKING:
    from arena.cli.referees import Referees, Worker
    from bots.review import Answer, Findings, Look, Part, Played

_MOST_LABELS_SHOWN = 20
_LOOKS_AHEAD = 8


def register(app: typer.Typer) -> None:
    app.command(rich_help_panel=RESULTS)(review)


def review(
    file: local.RecordsArgument,
    label: Annotated[
        str, typer.Option("--bot", metavar="LABEL", help="The bot, as the records name it.")
    ],
    top: Annotated[
        int, typer.Option(metavar="N", min=1, max=1000, help="How many decisions to list.")
    ] = 10,
    cpu_seconds: Annotated[
        float | None,
        typer.Option(
            metavar="N", help="The effort, over all cores. Default: 5, and 2 a game, up to 60."
        ),
    ] = None,
    seed: Annotated[
        str, typer.Option(metavar="S", help="Any text. The same seed gives the same review.")
    ] = "0",
    jobs: local.JobsFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Find a bot's costliest decisions in a file of records, each with a better action.

    It judges only by what the bot's seat could know, and does not run the bot.
    """
    if cpu_seconds is not None and not 0 < cpu_seconds < math.inf:
        raise BadInput("--cpu-seconds must be a number above 0.")
    records = local.read_records(file)
    label = _label_meant(label, records)
    played = _games_of(label, records, file)
    findings = _reviewed(played, cpu_seconds, local.seed_bytes(seed).hex(), top, jobs, file)
    if not findings.is_complete:
        part = f"{findings.games:,} of its {len(played):,} games"
        notice(
            f"The effort sufficed only for {findings.decisions:,} decisions, in the first {part}. "
            "Raise --cpu-seconds for more."
        )
    if findings.ran_out_of_time:
        notice("The judge was slower than planned, so the same seed may give another review.")
    if as_json:
        return print_json(msgspec.to_builtins(findings))
    _report(findings, label, file)


def _reviewed(
    played: Sequence["Played"],
    cpu_seconds: float | None,
    seed: str,
    top: int,
    jobs: int | None,
    file: Path,
) -> "Findings":
    from arena.cli.referees import Referees
    from bots import review as reviewing

    # Each core has a process already, and numpy's threads would only get in their way.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    seconds = cpu_seconds or reviewing.usual_seconds(len(played))
    with Referees(jobs, sandboxed=False) as pool, progress_by_share("Reviewing") as show:
        try:
            return reviewing.review(
                games.get(played[0].record.game),
                played,
                seconds=seconds,
                seed=seed,
                top=top,
                looker=partial(_look_on_all_cores, pool),
                report=show,
            )
        except reviewing.WrongGame as error:
            raise BadInput(f"Game {error.number} of {file} is wrong: {error}") from None


def _label_meant(typed: str, records: list[Record]) -> str:
    """A bot may be named as other commands name it, if only one label then fits."""
    labels = {own for record in records for own in record.bots}
    if typed in labels:
        return typed
    is_path = typed.startswith(".") or typed.endswith((".py", ".zip"))
    name = PureWindowsPath(typed).name if is_path else typed.replace(local.HOUSE_PREFIX, "house/")
    fitting = [own for own in labels if name in _shorter_forms(own)]
    return fitting[0] if len(fitting) == 1 else typed


def _shorter_forms(label: str) -> set[str]:
    """`ada/mine@3` is also `ada/mine` and `mine`."""
    bot = re.sub(r"@\d+$", "", label)
    return {bot, bot.rpartition("/")[2]}


def _games_of(label: str, records: list[Record], file: Path) -> list["Played"]:
    from bots.review import Played

    played = [
        Played(number, record, [seat for seat, own in enumerate(record.bots) if own == label])
        for number, record in enumerate(records, 1)
        if label in record.bots
    ]
    if not played:
        raise BadInput(_no_such_bot(label, records, file))
    if len(names := sorted({each.record.game for each in played})) > 1:
        raise BadInput(
            f"In {file}, {label} plays several games: {', '.join(names)}. "
            "Put the records of each in a file of their own."
        )
    twin = re.compile(rf"{re.escape(label)}#\d+")
    if twins := sorted({own for each in played for own in each.record.bots if twin.fullmatch(own)}):
        notice(f"This leaves out {', '.join(twins)}, which may be other bots of the same name.")
    if faulted := sum(any(f.seat in each.seats for f in each.record.faults) for each in played):
        notice(
            f"{label} faulted in {faulted:,} of {len(played):,} games, and so came last there. "
            "The review covers only its moves before a fault."
        )
    return played


def _no_such_bot(label: str, records: list[Record], file: Path) -> str:
    labels = Counter(own for record in records for own in record.bots)
    if not labels:
        return f"The records in {file} do not name their bots: they need `bots`, by seat."
    shown = sorted(own for own, _ in labels.most_common(_MOST_LABELS_SHOWN))
    more = f", and {len(labels) - len(shown):,} more" if len(labels) > len(shown) else ""
    return f"{file} has no bot {quote(label)}. It has: {', '.join(shown)}{more}."


def _look_on_all_cores(
    pool: "Referees", game: games.Game, looks: Iterable["Look"]
) -> Iterator["Answer"]:
    waiting: deque[Future[Answer]] = deque()
    for look in looks:
        waiting.append(pool.submit(_look, game.name, look))
        if len(waiting) >= _LOOKS_AHEAD * pool.jobs:
            yield pool.result(waiting.popleft())
    yield from map(pool.result, waiting)


def _look(worker: "Worker", game_name: str, look: "Look") -> "Answer":
    from bots.review import answer

    return answer(games.get(game_name), look)


def _report(findings: "Findings", label: str, file: Path) -> None:
    if not findings.decisions:
        return say(f"{label} decided nothing: each move was forced, an opening's or a stand-in's.")
    count = f"{findings.games:,} game{'s' * (findings.games != 1)}"
    say(f"{label} in {count}: {findings.decisions:,} decisions.")
    mean = f"{findings.mean_loss:.2%} ±{findings.doubt:.2%}"
    say(f"Mean loss, scaled to an even game: {mean} of rivals beaten.\n")
    if findings.moves:
        _list_moves(findings, label, file)
    else:
        say("The judge found no better action anywhere.")
    for heading, parts in (("Action played", findings.kinds), ("Stage", findings.stages)):
        say()
        print_table([heading, ">Decisions", ">Mean loss", ">±", ">In a game"], map(_row, parts))


def _list_moves(findings: "Findings", label: str, file: Path) -> None:
    print_table(
        [">#", ">Game", ">Move", "Played", "Better", ">Loss", ">±", ""],
        [
            (
                *(rank, move.game, move.move, move.played, move.better),
                *(f"{move.loss:.1%}", f"{move.doubt:.1%}", "" if move.is_sure else "may be luck"),
            )
            for rank, move in enumerate(findings.moves, 1)
        ],
    )
    bot = re.sub(r"#\d+$", "", label)
    if not re.fullmatch(rf"{local.HOUSE_PREFIX}\w+|\w[^/]*\.(py|zip)", bot):
        bot = bot if re.fullmatch(r"\w[\w .-]{0,99}", bot) and Path(bot).is_dir() else "bot.py"
    say("\nTo see what the bot saw, and run it again there:")
    for move in findings.moves:
        say(f"  {shell.arena('debug', bot, file, '--game', move.game, '--move', move.move)}")


def _row(part: "Part") -> tuple[str, ...]:
    losses = f"{part.mean_loss:.2%}", f"{part.doubt:.2%}", f"{part.loss_per_game:.1%}"
    return part.name, f"{part.decisions:,}", *losses
