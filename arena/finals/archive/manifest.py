"""The archive's `competition.json`. Readers ignore keys that they do not know."""

from typing import Any

import msgspec

from arena.finals.formats import Placing, Plan

FORMAT = 1
NAME = "competition.json"


class ArchivedPlayer(msgspec.Struct):
    label: str
    source_sha256: str | None
    """None if its owner's account has been deleted."""


class ArchivedTable(msgspec.Struct):
    drawn: tuple[int, ...]
    bye: bool
    seated: tuple[int, ...]
    match: int | None
    rejudged_after: int | None
    """If it was rejudged, the last round that was drawn from its earlier result."""


class ArchivedRound(msgspec.Struct):
    withdrawn: list[int]
    disqualified: list[int]
    """Both as they were when the round was drawn."""
    tables: list[ArchivedTable]


class Manifest(msgspec.Struct, kw_only=True):
    format: int = FORMAT
    slug: str
    name: str
    game: str
    rules: int | None = None
    """Releases up to 1.1 did not state them, and could go on under others. The records say."""
    begun_again: int = 0
    """How often the finals were given up and begun again, each time with other deals."""
    options: dict[str, Any]
    limits: dict[str, int]
    packages: list[str] = []
    """What bots could import besides numpy."""
    allow_compiled: bool = True
    seed: str
    seed_hash: str
    plan: Plan
    players: list[ArchivedPlayer]
    """The filler, and then the finalists in order of seeding."""
    withdrawn: list[int]
    disqualified: list[int]
    rounds: list[ArchivedRound]
    revision: int
    ending: str
    standings: list[Placing]


def records_name(round_number: int, table_number: int) -> str:
    return f"records/round-{round_number}-table-{table_number}.jsonl"
