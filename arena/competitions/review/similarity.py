"""The report of entries that resemble each other, or code that anyone can read."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass

from django.core.cache import caches

from arena.competitions import access
from arena.competitions.models import Competition
from arena.competitions.review.fingerprints import fingerprint
from arena.competitions.review.overlap import Line, Overlap, marked_lines, overlaps
from arena.competitions.review.programs import (
    Program,
    entered_programs,
    given_programs,
    published_programs,
)

_STARTER = "house-starter"


@dataclass(frozen=True)
class Likeness:
    first: Program
    second: Program
    share: float
    phrases: int


@dataclass(frozen=True)
class Report:
    compared: int
    between_entries: list[Likeness]
    with_public: list[Likeness]
    """For each entry, what it most resembles among house, tutorial and published bots."""


def report(competition: Competition, viewer: access.Viewer) -> Report:
    entered, given = entered_programs(competition), given_programs(competition)
    programs = entered + given + published_programs(competition, viewer)
    keys = " ".join([competition.game, *(each.key + each.digest for each in programs)])
    found = caches["local"].get_or_set(
        f"similarity:{hashlib.sha256(keys.encode()).hexdigest()}",
        lambda: _overlaps(programs, len(entered), given),
        timeout=3600,
    )
    between, closest = [], dict[str, Likeness]()
    for first, second, share, phrases in found or []:
        pair = Likeness(programs[first], programs[second], share, phrases)
        if pair.first.authors & pair.second.authors:
            continue
        if pair.second.kind == "entry":
            between.append(pair)
        else:
            closest.setdefault(pair.first.key, pair)
    return Report(len(entered), between, list(closest.values()))


def _overlaps(programs: list[Program], entries: int, given: list[Program]) -> list[Overlap]:
    prints = [fingerprint(program.code()) for program in programs]
    common, starter = _left_out(given, between_entries=True), _left_out(given)
    public = overlaps([each - starter for each in prints])
    return overlaps([each - common for each in prints[:entries]]) + [
        pair for pair in public if pair.first < entries <= pair.second
    ]


def _left_out(given: Iterable[Program], between_entries: bool = False) -> frozenset[int]:
    """Two people who follow the tutorial have not copied from each other."""
    return frozenset(
        phrase
        for program in given
        if program.key == _STARTER or (between_entries and not program.is_secret)
        for phrase in fingerprint(program.code())
    )


def side_by_side(
    competition: Competition, viewer: access.Viewer, first_key: str, second_key: str
) -> list[tuple[Program, dict[str, list[Line]]]] | None:
    """Both programs with their lines marked. None if either is not part of the report."""
    given = given_programs(competition)
    programs = entered_programs(competition) + given + published_programs(competition, viewer)
    by_key = {program.key: program for program in programs}
    first, second = by_key.get(first_key), by_key.get(second_key)
    if first is None or second is None or first.kind != "entry":
        return None
    left_out = _left_out(given, between_entries=second.kind == "entry")
    one, other = first.code(), second.code()
    return [
        (first, marked_lines(one, other, left_out)),
        (second, {} if second.is_secret else marked_lines(other, one, left_out)),
    ]
