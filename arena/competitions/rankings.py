"""Standings as pages, API and exports show them, for any format and at any stage."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec

from arena.competitions import access
from arena.competitions.finals import finalists_by_seeding
from arena.competitions.formats import Placing
from arena.competitions.models import Competition, Entry, FinalStandings, Round
from arena.competitions.models.entry import EntryQuerySet
from arena.standings import leaderboard
from arena.standings.models import Rating
from arena.submissions.models import Bot, Version


@dataclass
class Row:
    """Figures that do not apply, or have no games behind them yet, are None."""

    entry: Entry
    version: Version
    rank: int
    games: int
    elo: float | None
    low: float | None
    high: float | None
    win_rate: float | None
    mean_score: float | None

    # On a ladder.
    provisional: bool = False
    tied_with_next: bool = False
    benched: bool = False

    # In the finals; `formats.Placing` explains them.
    share: float | None = None
    points: float | None = None
    opponents_points: float | None = None
    faults: int | None = None
    note: str = ""
    prize: bool = False

    @property
    def bot(self) -> Bot:
        return self.entry.bot


@dataclass
class Standings:
    stage: str
    """`ladder`, `finals` (under way, or revealed in part) or `final`."""
    rows: Sequence[Row] = field(default_factory=list)
    hidden: bool = False
    """There is more than the viewer may see yet."""
    round: Round | None = None
    final: FinalStandings | None = None


def standings(competition: Competition, viewer: access.Viewer) -> Standings:
    """The latest standings that the viewer, who can see the competition, may know."""
    if competition.plan is None:
        if not access.can_see_ladder(viewer, competition):
            return Standings("ladder", hidden=True)
        return Standings("ladder", ladder_rows(competition))
    hidden = not access.can_see_results(viewer, competition)
    if not hidden and competition.status == Competition.Status.FINISHED:
        final = competition.final_standings.latest("revision")
        return Standings("final", finals_rows(competition, final.rows), final=final)
    shown = access.visible_rounds(viewer).filter(competition=competition).order_by("number").last()
    rows = finals_rows(competition, shown.standings) if shown else []
    return Standings("finals", rows, hidden, shown)


def ladder_rows(
    competition: Competition,
    entries: Iterable[Entry] | None = None,
    ratings: Mapping[int, Rating] | None = None,
) -> list[Row]:
    """A row for each bot's playing version. The caller checks `access.can_see_ladder`."""
    by_version = {}
    for entry in ladder_entries(competition).playing() if entries is None else entries:
        if (version := entry.bot.playing) is not None:
            version.bot = entry.bot
            by_version[version] = entry
    return [
        Row(entry=by_version[row.version], **vars(row))
        for row in leaderboard.rows(competition.ladder, by_version, ratings)
    ]


def ladder_entries(competition: Competition) -> EntryQuerySet:
    entries = Entry.objects.filter(competition=competition)
    return entries.select_related("team", "bot__owner", "bot__playing").defer(
        "bot__playing__message"
    )


def finals_rows(competition: Competition, stored: Iterable[Mapping[str, Any]]) -> list[Row]:
    """Rows for the standings of a round, or of a revision of the final standings."""
    finalists = finalists_by_seeding(competition)
    rows = []
    for placing in msgspec.convert(stored, list[Placing]):
        entry = finalists[placing.seeding]
        assert entry.frozen is not None
        rows.append(
            Row(
                entry,
                entry.frozen,
                placing.rank,
                placing.games,
                placing.elo,
                placing.low,
                placing.high,
                win_rate=placing.wins / placing.games if placing.games else None,
                mean_score=placing.mean_score,
                share=placing.share,
                points=placing.points,
                opponents_points=placing.opponents_points,
                faults=placing.faults,
                note=placing.note,
                prize=placing.rank <= competition.prize_places,
            )
        )
    return rows
