"""The archive's records, as small zip files that are made once and joined for each download.

A part's key is a hash of all that it depends on, so a stored one is never out of date.
"""

import hashlib
import io
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction

from arena import locks
from arena.competitions.models import Competition
from arena.finals.archive import manifest
from arena.finals.models import ArchivePart
from arena.matches import stored
from games.records import to_lines

_GAMES_IN_A_PART = 2000


@dataclass(frozen=True)
class Part:
    key: str
    files: dict[int, str]
    """By match, the name of its records."""


def parts_of(contents: manifest.Manifest) -> list[Part]:
    played = [
        (table.match, manifest.records_name(round_number, number), table.seated)
        for round_number, each in enumerate(contents.rounds, 1)
        for number, table in enumerate(each.tables, 1)
        if table.match is not None
    ]

    def part(tables: Sequence[tuple[int, str, Sequence[int]]]) -> Part:
        labels = [contents.players[at].label for _, _, seated in tables for at in seated]
        key = hashlib.sha256(repr((manifest.FORMAT, tables, labels)).encode()).hexdigest()
        return Part(key, {match: name for match, name, _ in tables})

    size = max(1, _GAMES_IN_A_PART // contents.plan.games)
    return [part(played[first : first + size]) for first in range(0, len(played), size)]


def data_of(competition: Competition, part: Part) -> bytes:
    """As stored. If the scheduler has not got to it yet, whoever asks first makes it for all."""
    kept = competition.archive_parts.filter(key=part.key).values_list("data", flat=True)
    with locks.turn(part.key):
        if (data := kept.first()) is not None:
            return bytes(data)
        games = {each[0].match: to_lines(each) for each in stored.records_of_each(list(part.files))}
        if missing := [match for match in part.files if match not in games]:
            raise stored.NoReplay(f"The games of match {missing[0]} are missing.")
        made = zipped((name, games[match]) for match, name in part.files.items())
        with transaction.atomic():
            # A name that was erased meanwhile must not be stored again.
            unchanged = Competition.objects.filter(pk=competition.pk, epoch=competition.epoch)
            if unchanged.select_for_update(no_key=True).exists():
                row = ArchivePart(competition=competition, key=part.key, data=made)
                ArchivePart.objects.bulk_create([row], ignore_conflicts=True)
    return made


def zipped(files: Iterable[tuple[str, bytes]]) -> bytes:
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files:
            archive.writestr(name, content)
    return data.getvalue()


class _Tail(io.RawIOBase):
    """The end of a file whose earlier bytes have been sent."""

    def __init__(self, sent: int) -> None:
        self._sent, self.data = sent, bytearray()

    def tell(self) -> int:
        return self._sent + len(self.data)

    def write(self, data: Any, /) -> int:
        self.data += data
        return len(data)


def joined(zips: Iterable[bytes]) -> Iterator[bytes]:
    """One zip file with the members of all, which are passed on as they are."""
    members, sent = [], 0
    for data in zips:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for member in archive.infolist():
                member.header_offset += sent
                members.append(member)
            sent += archive.start_dir
        yield data[: archive.start_dir]
    with zipfile.ZipFile(tail := _Tail(sent), "w") as whole:
        whole.filelist += members
    yield bytes(tail.data)
