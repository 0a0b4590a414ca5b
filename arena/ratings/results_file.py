"""Ratings from lines of JSON: a downloaded results file, or any file of game records."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any

import msgspec
import numpy as np

from arena.ratings import classic
from arena.ratings.bulk import tally_of
from arena.ratings.elo import CENTRE, Estimate
from arena.ratings.fit import fit
from arena.ratings.rated_match import RatedMatch
from bots.repeats import Fingerprint, all_or_none, fingerprint
from games.errors import quote
from games.records import Fault, MalformedRecord, Record, json_objects

MOST_SEATS = 64
# On the site `#2` marks a second seat of one version. Locally it may be another file of that name,
# so a league marks a second seat with `*2`.
_FURTHER_SEAT = re.compile(r"(/.+@\d+)#\d+$|\*\d+$")


class ResultsError(ValueError):
    """The lines cannot be rated. The message says where and why."""


class _Fault(msgspec.Struct):
    seat: int
    kind: Any = None


class _Line(msgspec.Struct):
    match: int | str
    bots: Annotated[list[str], msgspec.Meta(min_length=2, max_length=MOST_SEATS)]
    ranks: list[Annotated[float, msgspec.Meta(ge=0, le=1_000_000)]]
    faults: list[_Fault] | None = None
    deal: int | str | None = None
    # A results file has a fingerprint for each game without a shuffle.
    opening: int | None = None
    moves: int | None = None
    # A record has what it takes to make one.
    shuffles: list[Any] | None = None
    actions: list[Any] | None = None
    game: Any = None
    rules: Any = None
    options: dict[str, Any] | None = None

    def fingerprint(self, seating: tuple[int, ...]) -> Fingerprint | None:
        if self.opening is not None and self.moves is not None:
            return Fingerprint(self.opening, seating, self.moves)
        if self.shuffles != [] or self.actions is None:
            return None
        record = Record(
            game=self.game,
            rules=self.rules,
            players=len(self.bots),
            options=self.options or {},
            shuffles=[],
            actions=self.actions,
            faults=[Fault(fault.seat, 0, fault.kind) for fault in self.faults or ()],
        )
        return fingerprint(record, self.opening_length(), seating)

    def opening_length(self) -> int:
        length = (self.options or {}).get("opening")
        return length if type(length) is int else 0


@dataclass
class _Games:
    """The lines of one match, with the bots in the order of their labels."""

    ranks: list[list[int]] = field(default_factory=list)
    faulted: list[list[bool]] = field(default_factory=list)
    deals: list[int] = field(default_factory=list)
    fingerprints: list[Fingerprint | None] = field(default_factory=list)
    _numbers: dict[int | str, int] = field(default_factory=dict)
    _last_start: Any = None

    def add(self, line: _Line) -> None:
        seats = sorted(range(len(line.bots)), key=line.bots.__getitem__)
        faulted = {fault.seat for fault in line.faults or ()}
        # Only their order matters, so a tie may also be written as 1.5, as data tools do.
        order = sorted(line.ranks)
        self.ranks.append([order.index(line.ranks[seat]) for seat in seats])
        self.faulted.append([seat in faulted for seat in seats])
        self.deals.append(self._deal_number(line))
        self.fingerprints.append(line.fingerprint(tuple(map(seats.index, range(len(seats))))))

    def _deal_number(self, line: _Line) -> int:
        """The index of the first game on this line's deal."""
        if line.deal is not None:
            return self._numbers.setdefault(line.deal, len(self.deals))
        # Only in a row: in a game with few cards, the same shuffle also comes back by chance.
        start = line.shuffles[0] if line.shuffles else (line.actions or [])[: line.opening_length()]
        replayed = bool(start) and start == self._last_start
        self._last_start = start
        return self.deals[-1] if replayed else len(self.deals)


def rate_file(
    data: bytes,
    anchors: Mapping[str, float] | None = None,
    k_factor: float | None = None,
) -> dict[str, Estimate]:
    """Each label's rating, best first. With `k_factor`, classic Elo in the order of the lines."""
    numbers: dict[str, int] = {}
    number_of = cache(lambda bot: numbers.setdefault(_FURTHER_SEAT.sub(r"\1", bot), len(numbers)))
    rated = [
        RatedMatch(
            list(map(number_of, bots)),
            np.array(played.ranks),
            np.array(played.faulted),
            np.array(played.deals),
            all_or_none(played.fingerprints),
        )
        for (_, bots), played in _by_match(data).items()
    ]
    if not rated:
        raise ResultsError("There are no results in it.")
    for label in anchors or ():
        if label not in numbers:
            raise ResultsError(f"The anchor {label!r} is not among its bots: {_some(numbers)}.")
    pinned = {numbers[label]: elo for label, elo in (anchors or {}).items()}
    estimates = _rate(rated, pinned, k_factor)
    ordered = sorted(numbers, key=lambda label: (-estimates[numbers[label]].elo, label))
    return {label: estimates[numbers[label]] for label in ordered}


def _rate(
    rated: list[RatedMatch], pinned: dict[int, float], k_factor: float | None
) -> dict[int, Estimate]:
    tally, counted = tally_of(rated)
    estimates = fit(tally, pinned)
    if k_factor is None:
        return estimates
    elos = dict.fromkeys(estimates, CENTRE) | pinned
    for match in counted:
        for player, move in classic.changes(match, elos, k_factor, pinned).items():
            elos[player] += move
    return {player: classic.with_interval(elo, estimates[player]) for player, elo in elos.items()}


def _by_match(data: bytes) -> dict[tuple[int | str, tuple[str, ...]], _Games]:
    # The bots are part of the key, because files from several places may reuse a match's name.
    matches: dict[tuple[int | str, tuple[str, ...]], _Games] = {}
    rules: dict[str, set[str]] = {}
    try:
        for number, fields in json_objects(data):
            try:
                line = _checked(msgspec.convert(fields, _Line))
                rules.setdefault(str(line.game), set()).add(str(line.rules))
                matches.setdefault((line.match, tuple(sorted(line.bots))), _Games()).add(line)
            except (ValueError, msgspec.ValidationError, RecursionError) as error:
                raise ResultsError(f"Line {number} is not a game's result: {error}.") from None
    except MalformedRecord as error:
        raise ResultsError(str(error)) from None
    for game, versions in rules.items():
        if len(stated := versions - {"None"}) > 1:
            raise ResultsError(
                f"It mixes versions {_some(stated)} of the rules of {quote(game)}. "
                "Rate the games of each version by themselves."
            )
    return matches


def _checked(line: _Line) -> _Line:
    seats = len(line.bots)
    if len(line.ranks) != seats:
        raise ValueError(f"it has {seats} bots and {len(line.ranks)} ranks")
    if len(set(line.bots)) != seats:
        raise ValueError("two seats have the same label; a repeat ends in #2")
    if any(not 0 <= fault.seat < seats for fault in line.faults or ()):
        raise ValueError("a fault names a seat that is not at the table")
    return line


def _some(labels: Iterable[str], most: int = 10) -> str:
    ordered = sorted(labels)
    return ", ".join(ordered[:most]) + (", …" if len(ordered) > most else "")
