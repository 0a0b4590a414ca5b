"""Records as they are stored: a version byte, then compressed columns.

Unpacking never runs the rules, so stored games outlive a change of rules or a removed plug-in.
Whatever repeats is kept once and referred to by its index, and like is stored beside like.
"""

import zlib
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, TypeVar

import msgspec

from games.records.errors import MalformedRecord
from games.records.record import Fault, Record

__all__ = ["pack", "unpack", "unpack_one"]

_VERSION = b"\x01"

_Key = TypeVar("_Key", bound=Hashable)


class _Heading(msgspec.Struct, array_like=True):
    format: int
    game: str
    rules: int
    players: int
    options: dict[str, Any]
    match: str | int | None


class _Columns(msgspec.Struct, array_like=True):
    """The fields from `heading` on have an item per game. Raw ones are decoded on demand."""

    headings: list[bytes]
    words: list[Any]
    heading: list[int]
    shuffles: list[msgspec.Raw]
    actions: list[msgspec.Raw]
    bots: list[msgspec.Raw]
    results: list[msgspec.Raw]


_encode = msgspec.msgpack.encode
_columns = msgspec.msgpack.Decoder(_Columns).decode
_heading = msgspec.msgpack.Decoder(_Heading).decode
_indices = msgspec.msgpack.Decoder(list[int]).decode
_shuffles = msgspec.msgpack.Decoder(list[list[int]]).decode
_result = msgspec.msgpack.Decoder(tuple[list[int], list[int], list[Fault]]).decode


class _Index(dict[_Key, int]):
    """Numbers each key in the order of first use."""

    def __missing__(self, key: _Key) -> int:
        self[key] = len(self)
        return self[key]

    def of(self, keys: Iterable[_Key]) -> list[int]:
        return list(map(self.__getitem__, keys))


def pack(records: Sequence[Record]) -> bytes:
    """Any records, in little space. Those of one match pack best."""
    headings, words = _Index[bytes](), _Index[int | str]()
    columns = _Columns([], [], [], [], [], [], [])
    for record in records:
        heading = _Heading(
            record.format, record.game, record.rules, record.players, record.options, record.match
        )
        columns.heading.append(headings[_encode(heading)])
        columns.actions.append(_raw(words.of(record.actions)))
        columns.shuffles.append(_raw([words.of(drawn) for drawn in record.shuffles]))
        columns.bots.append(_raw(words.of(record.bots)))
        columns.results.append(_raw((record.scores, record.ranks, record.faults)))
    columns.headings, columns.words = list(headings), list(words)
    return _VERSION + zlib.compress(_encode(columns))


def unpack(data: bytes) -> list[Record]:
    columns = _open(data)
    return [_record(columns, index) for index in range(len(columns.heading))]


def unpack_one(data: bytes, index: int) -> Record:
    """The record at `index`, without decoding the others. Raises IndexError if there is none."""
    columns = _open(data)
    if not 0 <= index < len(columns.heading):
        raise IndexError(f"There is no game {index} among {len(columns.heading)}.")
    return _record(columns, index)


def _raw(value: object) -> msgspec.Raw:
    return msgspec.Raw(_encode(value))


def _open(data: bytes) -> _Columns:
    if data[:1] != _VERSION:
        raise MalformedRecord("These stored records are damaged, or from a later release.")
    try:
        return _columns(zlib.decompress(data[1:]))
    except (zlib.error, msgspec.DecodeError) as error:
        raise MalformedRecord(f"These stored records are damaged: {error}") from None


def _record(columns: _Columns, index: int) -> Record:
    word = columns.words.__getitem__
    scores, ranks, faults = _result(columns.results[index])
    return Record(
        **msgspec.structs.asdict(_heading(columns.headings[columns.heading[index]])),
        shuffles=[list(map(word, drawn)) for drawn in _shuffles(columns.shuffles[index])],
        actions=list(map(word, _indices(columns.actions[index]))),
        bots=list(map(word, _indices(columns.bots[index]))),
        scores=scores,
        ranks=ranks,
        faults=faults,
    )
