"""Opening an archive that anyone may have made."""

import lzma
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from arena.finals.archive.manifest import FORMAT, NAME, Manifest
from arena.finals.formats import FORMATS

LARGEST_FILE_MB = 64
MOST_FINALISTS = 5000
_MOST_GAMES = 10_000
_MOST_BUDGET = 1000
_DAMAGED = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)


class Unreadable(Exception):
    """It is not an archive of a competition, so nothing can be said about its result."""


class Archive:
    def __init__(self, root: Path | zipfile.Path) -> None:
        self._root = _folder_with_manifest(root)
        self.manifest = _parse(self.read(NAME) or b"")

    def read(self, name: str) -> bytes | None:
        if not (file := self._root / name).is_file():
            return None
        try:
            with file.open("rb") as stream:
                data: bytes = stream.read((LARGEST_FILE_MB << 20) + 1)
        except _DAMAGED as error:
            raise Unreadable(f"{name} cannot be unpacked: {error}") from None
        if len(data) > LARGEST_FILE_MB << 20:
            raise Unreadable(f"{name} is larger than {LARGEST_FILE_MB} MB.")
        return data


@contextmanager
def open_archive(path: Path) -> Iterator[Archive]:
    """Takes the zip file, the folder that a browser unpacked it to, or that folder zipped again."""
    if path.is_dir():
        yield Archive(path)
        return
    try:
        zipped = zipfile.ZipFile(path)
    except _DAMAGED:
        raise Unreadable("This is not a zip file, or its download was cut short.") from None
    with zipped:
        yield Archive(zipfile.Path(zipped))


def _folder_with_manifest(root: Path | zipfile.Path) -> Path | zipfile.Path:
    folders: list[Path | zipfile.Path] = [root, *root.iterdir()]
    for folder in folders:
        if folder.is_dir() and (folder / NAME).is_file():
            return folder
    raise Unreadable(f"There is no {NAME} in it, so it is not the archive of a competition.")


class _Header(msgspec.Struct):
    format: int


def _parse(data: bytes) -> Manifest:
    data = data.removeprefix(b"\xef\xbb\xbf")
    try:
        if (found := msgspec.json.decode(data, type=_Header).format) != FORMAT:
            raise Unreadable(f"It has format {found}, and this Bot Arena reads format {FORMAT}.")
        manifest = msgspec.json.decode(data, type=Manifest)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Unreadable(f"{NAME} is malformed: {error}") from None
    if not _is_coherent(manifest):
        raise Unreadable(f"{NAME} is malformed: its seed, plan and players do not fit together.")
    return manifest


def _is_coherent(manifest: Manifest) -> bool:
    plan = manifest.plan
    named = {*manifest.withdrawn, *manifest.disqualified}
    named |= {placing.seeding for placing in manifest.standings}
    for each in manifest.rounds:
        named |= {*each.withdrawn, *each.disqualified}
        named |= {seat for table in each.tables for seat in table.drawn + table.seated} - {0}
    return (
        re.fullmatch(r"[0-9a-f]{64}", manifest.seed) is not None
        and manifest.begun_again >= 0
        and plan.format in FORMATS
        and len(manifest.players) - 1 == len(plan.entrants) <= MOST_FINALISTS
        and all(0 <= entrant < len(plan.entrants) for entrant in plan.entrants)
        and 1 <= plan.games <= _MOST_GAMES
        and 1 <= plan.budget <= _MOST_BUDGET
        and 1 <= plan.prize_places <= MOST_FINALISTS
        and named <= set(plan.finalists)
    )
