"""Rounds and their tables, ready for a page or the API."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet

from arena.competitions.models import Competition, Entry
from arena.finals import state
from arena.finals.formats import FILLER
from arena.finals.models import Round, Table
from arena.matches.models import Match


@dataclass(frozen=True)
class Line:
    entry: Entry
    """Its `frozen` version plays."""
    is_filler: bool
    share: float | None
    """The percentage of its duels that it won at this table."""
    goes_through: bool
    """In a knockout only."""

    @property
    def is_out(self) -> bool:
        return bool(self.entry.disqualified_at or self.entry.withdrawn_at)


@dataclass(frozen=True)
class TableView:
    round: int
    number: int
    status: str
    """`bye`, `void` after a disqualification, or else the status of its match."""
    match_id: int | None
    lines: list[Line]
    """Best first, once it has been played."""

    @property
    def content(self) -> str:
        """All that its card shows, under which the card is cached."""
        lines = [
            (at.entry.bot_id, str(at.entry), at.entry.seeding, at.share, at.goes_through, at.is_out)
            for at in self.lines
        ]
        return repr((self.number, self.status, self.match_id, lines))


def table_views(competition: Competition, tables: Iterable[Table]) -> list[TableView]:
    """The caller chooses the tables from `rankings.visible_rounds`, with `tables_in`."""
    if competition.plan is None:
        return []
    format, out = state.format_of(competition), state.who_is_out(competition)
    tables = list(tables)
    finalists = state.finalists_by_seeding(
        competition, {at for each in tables for at in each.drawn}
    )
    through = _going_through(competition) if format.is_bracket else {}
    views = []
    for table in tables:
        seats = table.seated or table.drawn
        shares: list[float | None] = [None] * len(seats)
        order = list(range(len(seats)))
        status = "bye" if table.is_bye else table.match.status if table.match else "queued"
        if table.match and status == Match.Status.FINISHED:
            games = state.games_of(competition, table.match.result.outcomes)
            shares = [round(100 * float(share), 1) for share in games.shares]
            order.sort(key=lambda at: (games.merit(at, format.plan.lower_is_better), seats[at]))
            if not format.is_bracket and any(each in out.disqualified for each in seats):
                status = "void"
        going = through.get(table.round.number, ())
        lines = [
            Line(finalists[seats[at]], seats[at] == FILLER, shares[at], seats[at] in going)
            for at in order
        ]
        views.append(TableView(table.round.number, table.number, status, table.match_id, lines))
    return views


def tables_in(rounds: Iterable[Round]) -> QuerySet[Table]:
    tables = Table.objects.filter(round__in=rounds).select_related("round", "match__result")
    read = ["number", "drawn", "is_bye", "seated", "round__number", "match__status"]
    return tables.only(*read, "match__result__outcomes").order_by("round__number", "number")


def _going_through(competition: Competition) -> dict[int, set[int]]:
    """By round of a bracket, the finalists who were drawn into the next."""
    through: dict[int, set[int]] = {}
    for number, drawn in state.tables_of(competition).values_list("round__number", "drawn"):
        through.setdefault(number - 1, set()).update({*drawn} - {FILLER})
    return through
