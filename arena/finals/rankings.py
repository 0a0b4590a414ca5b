"""Standings as pages, API and exports show them, for any format and at any stage."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec
from django.db.models import QuerySet

from arena.competitions import access
from arena.competitions.models import Competition
from arena.finals.formats import Placing
from arena.finals.models import FinalStandings, Round
from arena.finals.state import finalists_by_seeding, format_of, tables_of, who_is_out
from arena.ladders.leaderboard import LazyRows, Row
from arena.standings.models import TableRepeats


@dataclass
class Standings:
    stage: str
    """`ladder`, `finals` (under way, or revealed in part) or `final`."""
    rows: Sequence[Row] = field(default_factory=list)
    hidden: bool = False
    """There is more than the user may see yet."""
    round: Round | None = None
    final: FinalStandings | None = None


def visible_rounds(user: access.AnyUser, competition: Competition) -> QuerySet[Round]:
    return competition.rounds.filter(pk__in=access.visible_round_ids(user))


def visible_revisions(user: access.AnyUser, competition: Competition) -> QuerySet[FinalStandings]:
    revisions = competition.final_standings.all()
    return revisions if access.can_see_results(user, competition) else revisions.none()


def standings(competition: Competition, user: access.AnyUser) -> Standings:
    """The latest standings that the user, who can see the competition, may know."""
    shown = standings_for_paging(competition, user)
    shown.rows = shown.rows[:]
    return shown


def standings_for_paging(competition: Competition, user: access.AnyUser) -> Standings:
    """`standings`, except that rows are loaded only as they are sliced."""
    if competition.plan is None:
        if not access.can_see_ladder(user, competition):
            return Standings("ladder", hidden=True)
        return Standings("ladder", LazyRows(competition))
    hidden = not access.can_see_results(user, competition)
    if not hidden and competition.status == Competition.Status.FINISHED:
        final = competition.final_standings.latest("revision")
        return Standings("final", _LazyFinalsRows(competition, final.rows), final=final)
    shown = visible_rounds(user, competition).order_by("number").last()
    rows = _LazyFinalsRows(competition, shown.standings if shown else [])
    return Standings("finals", rows, hidden, shown)


@dataclass
class _LazyFinalsRows(Sequence[Row]):
    competition: Competition
    stored: list[Mapping[str, Any]]

    def __len__(self) -> int:
        return len(self.stored)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return finals_rows(self.competition, self.stored[index])
        return finals_rows(self.competition, [self.stored[index]])[0]


def finals_rows(competition: Competition, stored: Iterable[Mapping[str, Any]]) -> list[Row]:
    """Rows for the standings of a round, or of a revision of the final standings."""
    placings = msgspec.convert(stored, list[Placing])
    finalists = finalists_by_seeding(competition, [placing.seeding for placing in placings])
    format, rows = format_of(competition), []
    for placing in placings:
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
                missed=placing.missed,
                prize=format.wins_prize(placing),
            )
        )
    return rows


def leaves_out_repeats(competition: Competition, rows: Sequence[Row]) -> bool:
    """Whether the final standings in force give a finalist fewer games than were due."""
    plan = format_of(competition).plan
    # A game with chance has no such rows, and is spared reading every table.
    if plan.counts_repeats or not TableRepeats.objects.filter(pool=competition.finals_id).exists():
        return False
    disqualified = set(who_is_out(competition).disqualified)
    played = tables_of(competition).filter(match__result__isnull=False)
    counted = filter(disqualified.isdisjoint, played.values_list("seated", flat=True))
    matches = Counter(seeding for seated in counted for seeding in seated)
    return any(row.games < plan.games * matches[row.entry.seeding] for row in rows[:])
