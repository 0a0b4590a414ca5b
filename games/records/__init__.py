"""Game records: the one format in which games are stored, sent, replayed and watched."""

from games.records.errors import IllegalRecord, MalformedRecord, RecordError
from games.records.lines import json_objects, read, to_lines
from games.records.packing import pack, unpack, unpack_one
from games.records.record import FORMAT, Fault, FaultKind, Record, final_ranks, record_of
from games.records.replaying import decisions, replay, states

__all__ = [
    "FORMAT",
    "Fault",
    "FaultKind",
    "IllegalRecord",
    "MalformedRecord",
    "Record",
    "RecordError",
    "decisions",
    "final_ranks",
    "json_objects",
    "pack",
    "read",
    "record_of",
    "replay",
    "states",
    "to_lines",
    "unpack",
    "unpack_one",
]
