"""The stored form of a finished match, and reading it back.

Each blob is a format byte and then zlib-compressed MessagePack. Records are stored without
names, which come from the seats when they are read: a deleted account leaves none behind.
"""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TypeVar, get_args

import msgspec
import numpy as np
from numpy.typing import NDArray

from arena import installed_games
from arena.errors import Refused
from arena.matches.models import Log, Match, Replay, Result, Seat
from arena.matches.specs import labels
from bots import logs
from bots.match import Failure, GameResult, LogEntry
from bots.repeats import Fingerprint, Repeats, all_or_none
from games.records import FaultKind, Record, pack, unpack, unpack_one

FAULT_KINDS: tuple[FaultKind, ...] = get_args(FaultKind)
_FORMAT = 1
_Stored = TypeVar("_Stored")


class NoReplay(Refused):
    """The match has not finished, or retention has removed its moves."""


@dataclass(frozen=True)
class Outcomes:
    """Arrays indexed by [game, position], where a position is that of the match's `Seat` rows."""

    scores: NDArray[np.float64]
    ranks: NDArray[np.int64]
    faults: NDArray[np.int64]
    """0 for none, else 1 + the index in FAULT_KINDS."""
    seats: NDArray[np.int64]
    """Where the player sat in that game."""
    games_per_deal: int | None = None
    """None if it was stored by release 1.1 or before."""
    fingerprints: list[Fingerprint] | None = None
    """By game. None if the games had shuffles, or likewise."""

    def seating(self, game: int) -> list[int]:
        """For each seat of one game, the position of its player."""
        return [int(position) for position in np.argsort(self.seats[game])]

    def first(self, games: int) -> "Outcomes":
        return Outcomes(
            self.scores[:games],
            self.ranks[:games],
            self.faults[:games],
            self.seats[:games],
            self.games_per_deal,
            self.fingerprints and self.fingerprints[:games],
        )

    @property
    def repeats(self) -> int:
        """How many games only repeat an earlier one of the match."""
        return Repeats().note(self.fingerprints or ()).count(False)

    def deal_size(self, game: str, rules: int) -> int:
        if self.games_per_deal is not None:
            return self.games_per_deal
        # There were no openings then.
        is_rotated = installed_games.nearest(game, rules).dealing == "rotated"
        return self.seats.shape[1] if is_rotated else 1


class _Columns(msgspec.Struct, array_like=True):
    players: int
    scores: list[int]
    ranks: list[int]
    faults: list[int]
    seats: list[int]
    games_per_deal: int | None = None
    openings: list[int] = []
    moves: list[int] = []


def encode(value: object) -> bytes:
    return bytes([_FORMAT]) + zlib.compress(msgspec.msgpack.encode(value))


def decode(blob: bytes | memoryview, kind: type[_Stored]) -> _Stored:
    if bytes(blob[:1]) != bytes([_FORMAT]):
        raise ValueError("This was stored by a later version of Bot Arena.")
    return msgspec.msgpack.decode(zlib.decompress(blob[1:]), type=kind)


def encode_outcomes(games: Sequence[GameResult]) -> bytes:
    columns = _Columns(len(games[0].seating), [], [], [], [])
    for game in games:
        record = game.record
        faults = {fault.seat: 1 + FAULT_KINDS.index(fault.kind) for fault in record.faults}
        for seat in sorted(range(columns.players), key=game.seating.__getitem__):
            columns.scores.append(record.scores[seat])
            columns.ranks.append(record.ranks[seat])
            columns.faults.append(faults.get(seat, 0))
            columns.seats.append(seat)
    columns.games_per_deal = games[0].games_per_deal
    for each in all_or_none(game.fingerprint for game in games) or ():
        columns.openings.append(each.opening)
        columns.moves.append(each.moves)
    return encode(columns)


def decode_outcomes(blob: bytes | memoryview) -> Outcomes:
    """For reading many `Result.outcomes` from one query."""
    columns = decode(blob, _Columns)
    shape = (-1, columns.players)
    seats = np.array(columns.seats, np.int64).reshape(shape)
    fingerprints = None
    if columns.moves:
        seatings = map(tuple, np.argsort(seats, axis=1).tolist())
        fingerprints = list(map(Fingerprint, columns.openings, seatings, columns.moves))
    return Outcomes(
        scores=np.array(columns.scores, np.float64).reshape(shape),
        ranks=np.array(columns.ranks, np.int64).reshape(shape),
        faults=np.array(columns.faults, np.int64).reshape(shape),
        seats=seats,
        games_per_deal=columns.games_per_deal,
        fingerprints=fingerprints,
    )


def encode_records(games: Sequence[GameResult]) -> bytes:
    return pack([msgspec.structs.replace(game.record, match=None, bots=[]) for game in games])


def outcomes(match: Match) -> Outcomes:
    try:
        return decode_outcomes(match.result.outcomes)
    except Result.DoesNotExist:
        raise NoReplay(f"Match {match.pk} has no result.") from None


def records(match: Match) -> list[Record]:
    """Every game of the match. The caller decides who may see them."""
    return _of_match(match, dict(enumerate(unpack(_replay_blob(match, "records")))))


def records_of_each(match_ids: Sequence[int]) -> Iterator[list[Record]]:
    """Likewise for many, in two queries, and unpacked one by one. Expired ones are left out."""
    seats = Seat.objects.filter(match__in=match_ids).select_related("version__bot__owner")
    rows = seats.defer("version__message")
    names = {match: labels(own) for match, own in groupby(rows, lambda seat: seat.match_id)}
    replays = Replay.objects.filter(pk__in=names).order_by("pk")
    for match, packed, played in replays.values_list("pk", "records", "match__result__outcomes"):
        games = dict(enumerate(unpack(bytes(packed))))
        yield _named(match, names[match], decode_outcomes(played), games)


def record(match: Match, number: int) -> Record:
    """One game, counted from 0, without decoding the others."""
    return _of_match(match, {number: unnamed_record(match, number)})[0]


def unnamed_record(match: Match, number: int) -> Record:
    return unpack_one(_replay_blob(match, "records"), number)


def _of_match(match: Match, games: Mapping[int, Record]) -> list[Record]:
    names = labels(match.seats.select_related("version__bot__owner"))
    return _named(match.pk, names, outcomes(match), games)


def _named(
    match: int, names: Sequence[str], played: Outcomes, games: Mapping[int, Record]
) -> list[Record]:
    return [
        msgspec.structs.replace(
            game, match=match, bots=[names[position] for position in played.seating(number)]
        )
        for number, game in games.items()
    ]


def move_times(match: Match) -> list[bytes]:
    """For each game, a byte per action, which `bots.match.move_seconds` decodes."""
    return decode(_replay_blob(match, "move_times"), list[bytes])


def log(match: Match, position: int) -> list[LogEntry]:
    row = Log.objects.filter(replay_id=match.pk, position=position).first()
    entries = decode(row.entries, list[LogEntry]) if row else []
    overflow = logs.overflow(entries)
    if overflow and not any(logs.is_notice(entry, logs.LEFT_OUT) for entry in entries):
        # Stored without marks in the games after the cut. An entry of no game shows in them all.
        entries.insert(0, LogEntry(None, None, "notice", f"[{overflow}]\n"))
    return entries


def failure(match: Match, position: int) -> Failure | None:
    """The player's first fault in detail. It is as private as its log."""
    rows = Log.objects.filter(replay_id=match.pk, position=position)
    return msgspec.convert(rows.values_list("failure", flat=True).first(), Failure | None)


def _replay_blob(match: Match, field: str) -> bytes:
    if (blob := Replay.objects.filter(pk=match.pk).values_list(field, flat=True).first()) is None:
        if match.status == Match.Status.FINISHED:
            raise NoReplay(f"The replay of match {match.pk} has expired. Its results still count.")
        raise NoReplay(f"Match {match.pk} has not finished.")
    return bytes(blob)
