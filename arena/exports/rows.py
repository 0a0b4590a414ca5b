"""What each exported table holds. Scripts depend on the names of the columns."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from arena.competitions import access
from arena.competitions.models import Competition, Member
from arena.errors import Refused
from arena.exports.spreadsheets import Row
from arena.finals import rankings
from arena.finals.rankings import visible_rounds
from arena.finals.table_views import TableView, table_views, tables_in
from arena.grading.sheet import sheet
from arena.matches.models import Seat
from arena.submissions.models import Version

_PERSON = ["student_id", "name", "email", "username", "team"]
_VERSION = ["bot", "bot_name", "owner", "version"]
_FIGURES = ["elo", "low", "high", "games", "win_rate", "mean_score", "share", "points"]
_SEAT = ["wins", "mean_score", "mean_rank"]
_GRADE = ["result", "low", "high", "passed", "faults"]
_MARKS = ["place", "rank_points", "adjustment", "reason", "comment", "total"]


class Export(NamedTuple):
    columns: list[str]
    rows: Iterator[Row]


def standings(competition: Competition, user: access.AnyUser) -> Export:
    shown = rankings.standings(competition, user)
    if shown.hidden and not shown.rows:
        raise Refused("The standings are hidden until the organisers reveal them.")
    figures = [*_FIGURES, "opponents_points", "faults", "note", "prize", "missed"]
    rows = (
        {"stage": shown.stage, "rank": row.rank, "team": str(row.entry.team or "")}
        | version_cells(row.version)
        | _cells(row, figures)
        for row in shown.rows
    )
    return Export(["stage", "rank", *_VERSION, "team", *figures], rows)


def results(competition: Competition, user: access.AnyUser) -> Export:
    """A row for each seat of each played match of the finals."""
    rounds = visible_rounds(user, competition)
    played = tables_in(rounds).filter(match__result__isnull=False)
    seats = defaultdict(list)
    figures = ["match", "version", "match__games", "faults", *_SEAT]
    for seat in Seat.objects.filter(match__table__round__in=rounds).values_list(
        *figures, named=True
    ):
        seats[seat.match, seat.version].append(seat)

    def rows(views: list[TableView]) -> Iterator[Row]:
        for view in views:
            where = {"round": view.round, "table": view.number, "match": view.match_id}
            for place, line in enumerate(view.lines, 1):
                assert line.entry.frozen is not None
                # The filler may have several seats, which come best first like the lines.
                own = seats[view.match_id, line.entry.frozen_id]
                own.sort(key=lambda seat: -(seat.mean_rank or 0))
                seat = own.pop()
                yield (
                    where
                    | {"counts": view.status != "void", "place": place, "share": line.share}
                    | {"games": seat.match__games, "faults": sum(seat.faults.values())}
                    | version_cells(line.entry.frozen)
                    | _cells(seat, _SEAT)
                )

    columns = ["round", "table", "match", "counts", "place", *_VERSION, "games", "share"]
    return Export([*columns, *_SEAT, "faults"], rows(table_views(competition, played)))


def grades(competition: Competition, user: access.AnyUser) -> Export:
    marked = sheet(competition)
    ranks = {row.entry.pk: row.rank for row in rankings.standings(competition, user).rows}
    results = [f"{each.name}: {figure}" for each in marked.assessments for figure in _GRADE]
    # After the others, so that no column of an earlier release has moved.
    added = [f"{each.name}: {word}" for each in marked.assessments for word in ("points", "games")]

    def rows() -> Iterator[Row]:
        for row in marked.rows:
            cells = _person_cells(row.member) | version_cells(row.version)
            cells["uploaded_at"] = row.version.created_at if row.version else None
            cells["rank"] = ranks.get(row.entry.pk) if row.entry else None
            for assessment, grade, points in marked.cells(row):
                figures = _cells(grade, [*_GRADE, "games"]) | {"points": points}
                if grade and row.is_disqualified:
                    figures["passed"] = False
                cells |= {f"{assessment.name}: {name}": value for name, value in figures.items()}
            cells["remark"] = "; ".join(filter(None, [row.remark, *row.cautions]))
            cells |= _cells(row, _MARKS) | {"possible": marked.possible}
            cells["notes"] = "; ".join(row.notes)
            yield cells | {"passes": row.passes, "rulings": "; ".join(row.rulings)}

    outcome = ["passes", "remark", "rulings", *added, *_MARKS, "possible", "notes"]
    return Export([*_PERSON, *_VERSION, "uploaded_at", "rank", *results, *outcome], rows())


def roster(competition: Competition, user: access.AnyUser) -> Export:
    """With each person's code, for a mail merge. It can be edited and imported again."""
    members = competition.members.filter(on_roster=True).select_related("user", "team")
    rows = (_person_cells(each) | {"code": "" if each.user else each.code} for each in members)
    return Export([*_PERSON, "code"], rows)


def audit(competition: Competition, user: access.AnyUser) -> Export:
    events = competition.audit_events.select_related("actor").order_by("pk")
    rows = (
        {"time": each.created_at, "actor": str(each.actor or "")} | _cells(each, ["action", "text"])
        for each in events
    )
    return Export(["time", "actor", "action", "text"], rows)


def version_cells(version: Version | None) -> dict[str, object]:
    if version is None:
        return dict.fromkeys(_VERSION)
    bot = version.bot
    return dict(zip(_VERSION, [bot.pk, bot.name, bot.owner.username, version.number], strict=True))


def _person_cells(member: Member) -> dict[str, object]:
    username = member.user.username if member.user else member.username
    return _cells(member, _PERSON[:3]) | {"username": username, "team": str(member.team or "")}


def _cells(source: object | None, names: list[str]) -> dict[str, object]:
    values = {name: None if source is None else getattr(source, name) for name in names}
    return {name: round(each, 4) if type(each) is float else each for name, each in values.items()}
