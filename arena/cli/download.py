"""`arena download`."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, BinaryIO

import typer

from arena.cli import credentials, destination
from arena.cli.client import BrokenOff, Client
from arena.cli.output import REMOTE, BadInput, notice, progress, say
from games.errors import quote

_NUMBER = re.compile(r"0*[1-9][0-9]{0,17}")
_LABEL = re.compile(r"(?:([^/]+)/)?(.+?)(?:@([0-9]{1,9}))?")
_END = re.compile(rb'(?:^|\n)(\{"end":true,"games":(\d+)\}\n)\Z')
_LONGEST_END = 64


def register(app: typer.Typer) -> None:
    app.command(rich_help_panel=REMOTE)(download)


def download(
    match: Annotated[
        str | None,
        typer.Argument(
            metavar="[MATCH]", help="The match's number. Leave it out with --competition or --bot."
        ),
    ] = None,
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="[FILE]", help="By default, match-MATCH.jsonl, or else NAME-games.jsonl."
        ),
    ] = None,
    competition: Annotated[
        str | None,
        typer.Option(metavar="SLUG", help="All its games. With --bot: where that bot plays."),
    ] = None,
    bot: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="All its games. Yours by name, others as owner/name. @2: a version.",
        ),
    ] = None,
    last: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Only the newest N of those matches.")
    ] = None,
) -> None:
    """Save the games of a match, a competition or a bot, for `arena review`, `rate` and `debug`.

    Status 1 if there are none that you may see.
    """
    if competition is None and bot is None:
        _save_match(_number(match, last), file)
    elif file is not None:
        raise BadInput("With --competition or --bot, name a file and no match.")
    elif match is not None and _NUMBER.fullmatch(match):
        raise BadInput(f"Name match {match}, or else use --competition or --bot, but not both.")
    else:
        _save_all(competition, bot, last, None if match is None else Path(match))


def _number(match: str | None, last: int | None) -> int:
    if match is None or last is not None:
        raise BadInput("Name a match by its number, or use --competition SLUG or --bot NAME.")
    if not _NUMBER.fullmatch(match):
        raise BadInput(f"MATCH is a match's number, from 1, and not {quote(match)}.")
    return int(match)


def _save_match(match: int, file: Path | None) -> None:
    file = file or Path(f"match-{match}.jsonl")
    with _new_file(file) as out, Client(credentials.load()) as client:
        records = client.download(f"matches/{match}/records/")
        out.write(records)
    say(f"Saved {len(records.splitlines())} games to {file}.")


def _save_all(
    competition: str | None, bot: str | None, last: int | None, file: Path | None
) -> None:
    with Client(credentials.load()) as client:
        if competition is not None:
            destination.competition(client, competition)
        query: dict[str, Any] = {"competition": competition}
        if bot is not None:
            query = _find_bot(client, bot, competition)
        name = re.sub(r"[^\w@.-]+", "-", bot or competition or "")
        file = file or Path(f"{name}-games.jsonl")
        query |= {"end": "true"} | ({"last": last} if last else {})
        with _new_file(file) as out:
            if not (games := _copy(client.stream("matches/records/", **query), out)):
                notice(f"{bot or competition} has no games that you may see, so nothing is saved.")
                raise typer.Exit(1)
    say(f"Saved {games:,} games to {file}.")


def _find_bot(client: Client, label: str, competition: str | None) -> dict[str, Any]:
    """The filters for its matches."""
    if not (parts := _LABEL.fullmatch(label.strip())):
        raise BadInput("--bot takes a name, such as mine, alice/hers or alice/hers@2.")
    owner, name, version = parts.groups()
    query = {"name": name} | ({"owner": owner} if owner else {"mine": "true"})
    found = list(
        client.rows("bots/", **query, **{"competition": competition} if competition else {})
    )
    where = f" in {competition}" if competition else ""
    if not found and owner:
        raise BadInput(f"There is no bot {quote(f'{owner}/{name}')}{where} that you may see.")
    if not found:
        raise BadInput(f"You have no bot {quote(name)}{where}. Name another's as owner/name.")
    if len(found) > 1:
        ways = (f"--bot {b['owner']}/{b['name']} --competition {b['competition']}" for b in found)
        raise BadInput("\n  ".join([f"{quote(label)} fits several bots. Choose one:", *ways]))
    if version and not 1 <= int(version) <= (latest := found[0]["latest"]["number"]):
        raise BadInput(f"{name} has no version {version}. Its latest is {latest}.")
    return {"bot": found[0]["id"]} | ({"version": version} if version else {})


def _copy(chunks: Iterator[bytes], out: BinaryIO) -> int:
    """Writes all but the line that marks the end. Returns the number of games."""
    lines, tail = 0, b""
    with progress("Downloading", None):
        for chunk in chunks:
            out.write(chunk)
            lines += chunk.count(b"\n")
            tail = (tail + chunk)[-_LONGEST_END:]
    if not (end := _END.search(tail)) or int(end[2]) != lines - 1:
        raise BrokenOff("its end is missing")
    out.truncate(out.tell() - len(end[1]))
    return lines - 1


@contextmanager
def _new_file(file: Path) -> Iterator[BinaryIO]:
    """It gets its name only once it is whole, and never takes another file's place."""
    if file.exists():
        raise BadInput(f"{file} already exists. Name another file.")
    part = file.with_name(f"{file.name}.{os.getpid()}.part")
    try:
        out = part.open("wb")
    except OSError as error:
        raise BadInput(f"{file}: {error.strerror}") from None
    try:
        with out:
            yield out
            out.flush()
            os.fsync(out.fileno())
    except BaseException:
        part.unlink()
        raise
    if file.exists():
        raise BadInput(f"{file} has been made meanwhile, so the games are in {part}.")
    part.rename(file)
