"""The code that a similarity report looks at: a competition's entries, and what is public."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import games
from arena.competitions import access
from arena.competitions.models import Competition, Entry
from arena.competitions.review.fingerprints import code_of
from arena.submissions.models import Source, Version
from bots import house
from bots.submission import Submission, read_upload

MOST_PUBLISHED = 500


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
            programs.append(_program(version, "entry", entry))
    return programs


def given_programs(competition: Competition) -> list[Program]:
    """What comes with the game."""
    game = games.get(competition.game)
    bots = [
        Program(
            f"house-{name}",
            f"house/{name}",
            "house",
            partial(house.submission, game, name),
            is_secret=not house.is_public(name),
        )
        for name in house.names(game)
    ]
    return bots + [
        Program(f"tutorial-{n}", f"Tutorial, step {n}", "tutorial", partial(read_upload, "", data))
        for n, data in enumerate(house.tutorial_sources(game), 1)
    ]


def published_programs(competition: Competition, viewer: access.Viewer) -> list[Program]:
    bots = access.visible_bots(viewer).filter(game=competition.game, is_public=True, is_house=False)
    elsewhere = bots.exclude(entry__competition=competition).filter(playing__source__isnull=False)
    versions = Version.objects.filter(pk__in=elsewhere.values("playing")).order_by("-pk")
    return [
        _program(version, "published")
        for version in versions.select_related("bot__owner")[:MOST_PUBLISHED]
    ]


def _program(version: Version, kind: str, entry: Entry | None = None) -> Program:
    def load() -> Submission:
        # Not through `version.source`, which would keep every upload in memory at once.
        data = Source.objects.values_list("data", flat=True).get(versions=version)
        return read_upload(version.filename, bytes(data))

    authors = {f"user-{version.bot.owner_id}"} | ({entry.entrant} if entry else set())
    key, digest = f"version-{version.pk}", version.source_id or ""
    return Program(key, version.label, kind, load, frozenset(authors), entry, digest)
