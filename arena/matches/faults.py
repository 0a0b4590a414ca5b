"""A version's faults, grouped by cause and line. They are as private as its logs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import msgspec
from django.db.models import Exists, OuterRef

from arena.matches import stored
from arena.matches.models import FAULTED, Log, Replay, Seat
from arena.submissions.models import Version
from bots.explanations import explain
from bots.logs import Mistake, fault_entries, mistake_in
from bots.match import Failure, LogEntry
from bots.referee.failures import log_entry

_EXAMPLES = 5


@dataclass(frozen=True)
class Fault:
    match: int
    game: int
    """From 1, as is `move`."""
    move: int | None
    text: str
    """What the log says of it."""
    failure: Failure | None = None
    """Stored only for a match's first fault."""


@dataclass
class Group:
    kind: str
    mistake: Mistake
    faults: list[Fault] = field(default_factory=list)
    """From the newest match to the oldest."""

    @property
    def examples(self) -> list[Fault]:
        """The latest few, led by one that comes with a remedy if any does."""
        first = next((fault for fault in self.faults if fault.failure), self.faults[0])
        return [first, *(fault for fault in self.faults[:_EXAMPLES] if fault != first)][:_EXAMPLES]

    @property
    def explanation(self) -> str:
        example = self.examples[0]
        return explain(example.failure) if example.failure else example.text


@dataclass(frozen=True)
class Faults:
    """Each lost game is in one of these."""

    groups: list[Group]
    """The most frequent first."""
    expired: Counter[str]
    """By kind, those whose replay and log retention has removed."""
    unlogged: Counter[str]
    """By kind, those that the bot forfeited, or for which its log had no room."""


def faults_of(version: Version, match_ids: Sequence[int]) -> Faults:
    """The caller has checked that the reader may read the version's logs of these matches."""
    seats = Seat.objects.filter(FAULTED, match__in=match_ids, version=version)
    kept = set(Replay.objects.filter(pk__in=match_ids).values_list("pk", flat=True))
    expired: Counter[str] = Counter()
    unlogged: Counter[str] = Counter()
    for match, counts in seats.values_list("match", "faults"):
        (unlogged if match in kept else expired).update(counts)
    groups: dict[tuple[str, Mistake], Group] = {}
    for kind, fault in _logged(version, match_ids):
        key = kind, mistake_in(fault.text)
        groups.setdefault(key, Group(*key)).faults.append(fault)
        unlogged[kind] -= 1
    return Faults(sorted(groups.values(), key=lambda group: -len(group.faults)), expired, +unlogged)


def _logged(version: Version, match_ids: Sequence[int]) -> Iterator[tuple[str, Fault]]:
    seated = Seat.objects.filter(
        match=OuterRef("replay"), position=OuterRef("position"), version=version
    )
    logs = Log.objects.filter(Exists(seated), replay__in=match_ids).order_by("-replay_id")
    rows = logs.values_list(
        "replay", "position", "entries", "failure", "replay__match__result__outcomes"
    )
    for match, position, entries, failure, outcomes in rows.iterator(chunk_size=20):
        faults = {
            game: Fault(match, game + 1, _move(entry.action), entry.text)
            for game, entry in fault_entries(stored.decode(entries, list[LogEntry])).items()
        }
        if first := msgspec.convert(failure, Failure | None):
            game = first.game or 0
            faults[game] = Fault(match, game + 1, _move(first.action), log_entry(first)[1], first)
        codes = stored.decode_outcomes(outcomes).faults[:, position].tolist()
        for game, fault in sorted(faults.items()):
            if codes[game]:
                yield stored.FAULT_KINDS[codes[game] - 1], fault


def _move(action: int | None) -> int | None:
    return None if action is None else action + 1
