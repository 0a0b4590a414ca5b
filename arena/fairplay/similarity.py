"""The report of entries that resemble each other, or code that anyone can read."""

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from django.core.cache import caches

from arena import installed_games
from arena.competitions import access
from arena.competitions.models import Competition, Entry
from arena.fairplay import keeping
from arena.fairplay.fingerprints import code_of, fingerprint
from arena.fairplay.overlap import CodeLine, Overlap, marked_lines, overlaps
from arena.submissions.models import Version
from arena.submissions.versions import submission_of
from bots import house
from bots.submission import Submission, read_upload

MOST_PUBLISHED = 500

_STARTER = "house-starter"


@dataclass(frozen=True)
class Program:
    key: str
    """`version-ID`, `house-NAME` or `tutorial-NUMBER`."""
    label: str
    kind: str
    """`entry`, `house`, `tutorial` or `published`."""
    load: Callable[[], Submission]
    authors: frozenset[str] = frozenset()
    entry: Entry | None = None
    digest: str = ""
    is_secret: bool = False
    version: int = 0

    def code(self) -> dict[str, str]:
        submission = self.load()
        return code_of(submission.files, submission.entry)


def entered_programs(competition: Competition) -> list[Program]:
    """Each entry's frozen version, or until then the one that plays."""
    entries = Entry.objects.filter(competition=competition).entrants().order_by("pk")
    programs = []
    for entry in entries.select_related("bot__owner", "bot__playing", "frozen"):
        version = entry.frozen or entry.bot.playing
        if version is not None and version.source_id is not None:
            version.bot = entry.bot
            programs.append(_stored_program(version, "entry", entry))
    return programs


def given_programs(competition: Competition) -> list[Program]:
    """What comes with the game."""
    game = installed_games.get(competition.game)
    bots = [
        Program(
            f"house-{name}",
            f"house/{name}",
            "house",
            partial(house.submission, game, name),
            is_secret=not house.is_public(game, name),
        )
        for name in house.names(game)
    ]
    return bots + [
        Program(f"tutorial-{n}", f"Tutorial, step {n}", "tutorial", partial(read_upload, "", data))
        for n, data in enumerate(house.tutorial_sources(game), 1)
    ]


def published_programs(competition: Competition, user: access.AnyUser) -> list[Program]:
    bots = access.visible_bots(user).filter(game=competition.game, is_public=True, is_house=False)
    elsewhere = bots.exclude(entry__competition=competition).filter(playing__source__isnull=False)
    versions = Version.objects.filter(pk__in=elsewhere.values("playing")).order_by("-pk")
    return [
        _stored_program(version, "published")
        for version in versions.select_related("bot__owner")[:MOST_PUBLISHED]
    ]


def _stored_program(version: Version, kind: str, entry: Entry | None = None) -> Program:
    authors = {f"user-{version.bot.owner_id}"} | ({entry.entrant} if entry else set())
    key, digest = f"version-{version.pk}", version.source_id or ""
    load = partial(submission_of, version)
    return Program(
        key, version.label, kind, load, frozenset(authors), entry, digest, version=version.pk
    )


@dataclass(frozen=True)
class SimilarPair:
    first: Program
    second: Program
    share: float
    phrases: int


@dataclass(frozen=True)
class Report:
    compared: int
    between_entries: list[SimilarPair]
    with_public: list[SimilarPair]
    """For each entry, what it most resembles among house, tutorial and published bots."""


def report(competition: Competition, user: access.AnyUser) -> Report:
    entered, given = entered_programs(competition), given_programs(competition)
    programs = entered + given + published_programs(competition, user)
    keys = " ".join([competition.game, *(each.key + each.digest for each in programs)])
    found = caches["local"].get_or_set(
        f"similarity:{hashlib.sha256(keys.encode()).hexdigest()}",
        lambda: _overlaps(programs, len(entered), given),
        timeout=3600,
    )
    between, closest = [], dict[str, SimilarPair]()
    for first, second, share, phrases in found or []:
        pair = SimilarPair(programs[first], programs[second], share, phrases)
        if pair.first.authors & pair.second.authors:
            continue
        if pair.second.kind == "entry":
            between.append(pair)
        else:
            closest.setdefault(pair.first.key, pair)
    return Report(len(entered), between, list(closest.values()))


def _overlaps(programs: list[Program], entries: int, given: list[Program]) -> list[Overlap]:
    kept = keeping.kept([program.version for program in programs])
    prints = [kept[at.version] if at.version in kept else fingerprint(at.code()) for at in programs]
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
    competition: Competition, user: access.AnyUser, first_key: str, second_key: str
) -> list[tuple[Program, dict[str, list[CodeLine]]]] | None:
    """Both programs with their lines marked. None if either is not part of the report."""
    given = given_programs(competition)
    programs = entered_programs(competition) + given + published_programs(competition, user)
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
