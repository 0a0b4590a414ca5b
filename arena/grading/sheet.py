"""A row for each person in a competition, whether or not they submitted anything."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from arena.competitions.models import Competition, Entry, Member
from arena.grading.models import Adjustment, Assessment, Grade, Marking
from arena.grading.rank_points import Placed, placed_entries
from arena.submissions.models import Version


@dataclass(frozen=True)
class SheetRow:
    """Points are None while there is no result to give, and 0 when there will be none."""

    member: Member
    entry: Entry | None
    version: Version | None
    """Its `created_at` is the time of the upload."""
    grades: list[Grade | None]
    """One for each of the sheet's assessments, as in `points`."""
    points: list[float | None]
    place: int | None
    """In the final standings, among people and teams."""
    rank_points: float | None
    remark: str
    """Why there is no result, or why it does not count."""
    rulings: list[str] = field(default_factory=list)
    """What organisers have decided against the person, or against any bot of theirs."""
    cautions: list[str] = field(default_factory=list)
    """Which results are not yet fit to give marks on."""
    notes: list[str] = field(default_factory=list)
    """What else an organiser should know. It changes no points."""
    adjustment: float = 0
    reason: str = ""
    comment: str = ""
    total: float | None = None
    awaits_rejudge: bool = False
    """Its points for the rank do, since a ruling on another bot left it no game that counts."""

    @property
    def is_disqualified(self) -> bool:
        return _is_disqualified(self.member, self.entry)

    @property
    def passes(self) -> int:
        if self.is_disqualified:
            return 0
        return sum(bool(grade and grade.passed) for grade in self.grades)

    @property
    def needs_a_look(self) -> bool:
        is_close = any(grade and grade.is_close for grade in self.grades)
        repeats = any(grade and grade.has_many_repeats for grade in self.grades)
        return bool(self.remark or self.rulings or self.notes or is_close or repeats)


class Cell(NamedTuple):
    assessment: Assessment
    grade: Grade | None
    points: float | None


@dataclass(frozen=True)
class Sheet:
    assessments: list[Assessment]
    marking: Marking
    rows: list[SheetRow]

    @property
    def rank_possible(self) -> float:
        return self.marking.rank_possible

    @property
    def possible(self) -> float:
        return round(sum(each.points for each in self.assessments) + self.rank_possible, 2)

    @property
    def awaiting_rejudge(self) -> int:
        return sum(row.awaits_rejudge for row in self.rows)

    def cells(self, row: SheetRow) -> list[Cell]:
        return [*map(Cell, self.assessments, row.grades, row.points)]


def sheet(competition: Competition, only: Member | None = None, with_ranks: bool = True) -> Sheet:
    """Teammates share a result. Of several entries, the one with the most points is shown.

    Without ranks, it is as if the finals had not ended.
    """
    maker = _RowMaker(competition, with_ranks)
    rows = [maker.row(member) for member in maker.members if only in (None, member)]
    return Sheet(maker.assessments, maker.marking, rows)


class _RowMaker:
    """Reads what all rows need, in a fixed number of queries."""

    def __init__(self, competition: Competition, with_ranks: bool) -> None:
        self._competition = competition
        self._has_results = competition.plan is not None and not competition.is_cancelled
        self.assessments = list(competition.assessments.prefetch_related("grades"))
        self.marking = Marking.of(competition)
        self._grades = {
            (grade.entry_id, assessment.pk): grade
            for assessment in self.assessments
            for grade in assessment.grades.all()
            if grade.result is not None
        }
        self._placed = placed_entries(competition, self.marking) if with_ranks else None
        adjustments = Adjustment.objects.filter(member__competition=competition)
        self._adjustments = {each.member_id: each for each in adjustments}

        members = competition.members.select_related("user", "team")
        self.members = list(members.order_by("-on_roster", "pk"))
        self._absent: dict[int | None, list[Member]] = defaultdict(list)
        for member in self.members:
            if member.team_id and not member.user_id:
                self._absent[member.team_id].append(member)

        self._by_owner: dict[int | None, list[Entry]] = defaultdict(list)
        self._by_team: dict[int | None, list[Entry]] = defaultdict(list)
        entries = Entry.objects.filter(competition=competition).entrants().order_by("-pk")
        for entry in entries.select_related("bot__owner", "bot__playing", "frozen"):
            self._by_owner[entry.bot.owner_id].append(entry)
            if entry.team_id:
                self._by_team[entry.team_id].append(entry)

    def row(self, member: Member) -> SheetRow:
        # Someone who takes their row of the roster after the freeze has bots outside its team.
        theirs = list(dict.fromkeys(self._by_team[member.team_id] + self._by_owner[member.user_id]))
        nothing = self._row_for(member, None)
        best = max((self._row_for(member, entry) for entry in theirs), key=_merit, default=nothing)
        rulings = _rulings(member, theirs)
        remark = best.remark or ("Ruling on another bot" if rulings else "")
        # Of any entry of theirs, since it may yet turn out to be the best.
        awaited = [
            each for each in self.assessments if any(self._is_awaited(own, each) for own in theirs)
        ]
        points = [
            None if each in awaited else earned
            for each, earned in zip(self.assessments, best.points, strict=True)
        ]
        placings = self._placings_that_give_points(member, theirs)
        awaits_rejudge = any(each.points is None for each in placings)
        rank_points = None if awaits_rejudge else best.rank_points
        adjustment = self._adjustments.get(member.pk) or Adjustment()
        return replace(
            best,
            points=points,
            rank_points=rank_points,
            awaits_rejudge=awaits_rejudge,
            remark="Disqualified" if member.disqualified_at else remark,
            rulings=rulings,
            cautions=_cautions(best.grades, [*awaited, *["Final rank"] * awaits_rejudge]),
            notes=[*dict.fromkeys(each.note for each in placings if each.note), *self._notes(best)],
            adjustment=adjustment.points,
            reason=adjustment.reason,
            comment=adjustment.comment,
            total=self._total(points, rank_points, adjustment.points),
        )

    def _placings_that_give_points(self, member: Member, entries: list[Entry]) -> list[Placed]:
        if member.disqualified_at or not (self._placed and self.marking.rank_possible):
            return []
        return [self._placed[entry.pk] for entry in entries if entry.pk in self._placed]

    def _row_for(self, member: Member, entry: Entry | None) -> SheetRow:
        version, pk = (entry.version, entry.pk) if entry else (None, 0)
        if entry and version:
            version.bot = entry.bot
        grades = [self._grades.get((pk, each.pk)) for each in self.assessments]
        is_out = _is_disqualified(member, entry)
        points = [self._points(None if is_out else grade) for grade in grades]
        placed: Placed | None = None if is_out else (self._placed or {}).get(pk)
        rank_points = None if self._placed is None else placed.points if placed else 0
        place = placed.place if placed else None
        remark = _remark(member, entry)
        return SheetRow(member, entry, version, grades, points, place, rank_points, remark)

    def _points(self, grade: Grade | None) -> float | None:
        if not self._has_results:
            return None
        if grade is None or grade.result is None:
            return 0
        return grade.assessment.points_for(grade.result)

    def _is_awaited(self, entry: Entry, assessment: Assessment) -> bool:
        competition, grade = self._competition, self._grades.get((entry.pk, assessment.pk))
        is_assessed = entry.seeding is not None if competition.plan else not _trouble(entry)
        is_open = assessment.finished_at is None and not competition.is_cancelled
        return is_open and is_assessed and not (grade and grade.is_final)

    def _total(
        self, points: list[float | None], rank_points: float | None, adjustment: float
    ) -> float | None:
        parts = [*points, rank_points if self.marking.rank_possible else 0, adjustment]
        if None in parts or not self._has_results:
            return None
        return max(0, round(sum(filter(None, parts)), 2))

    def _notes(self, row: SheetRow) -> list[str]:
        member, notes = row.member, []
        not_joined = "never joined" if self._competition.is_frozen else "has not joined"
        if row.entry and not member.user_id:
            notes.append(f"{not_joined.capitalize()}, and shares the team's result")
        absent = [str(each) for each in self._absent[member.team_id] if each != member]
        if absent and (member.user_id or row.entry):
            notes.append(f"Teammate {not_joined}: {', '.join(absent)}")
        if row.version and row.version.house_bot:
            notes.append(f"Is the house bot {row.version.house_bot}, unchanged")
        return notes


def _is_disqualified(member: Member, entry: Entry | None) -> bool:
    return bool(member.disqualified_at or (entry and entry.disqualified_at))


def _cautions(grades: list[Grade | None], awaited: Sequence[object]) -> list[str]:
    repeating = [grade.assessment for grade in grades if grade and grade.has_many_repeats]
    found = {"Rests on repeated games": repeating, "Result to come": awaited}
    return [f"{words}: {', '.join(map(str, which))}" for words, which in found.items() if which]


def _remark(member: Member, entry: Entry | None) -> str:
    if entry is None:
        return "Nothing submitted" if member.user_id else "Has not joined"
    return _trouble(entry)


def _trouble(entry: Entry) -> str:
    if entry.disqualified_at:
        return "Disqualified"
    if entry.withdrawn_at or (entry.bot.retired_at and not entry.frozen):
        return "Withdrawn"
    return "" if entry.frozen or entry.bot.playing else "No version passed its check"


def _rulings(member: Member, entries: Iterable[Entry]) -> list[str]:
    found = []
    if member.disqualified_at:
        found.append(f"{member} was disqualified: {member.disqualified_reason}")
    for entry in entries:
        if entry.disqualified_at and entry.disqualified_at != member.disqualified_at:
            found.append(f"{entry} was disqualified: {entry.disqualified_reason}")
        if entry.withdrawn_by_organiser:
            found.append(f"{entry} was withdrawn by an organiser")
    return found


def _merit(row: SheetRow) -> tuple[float, int, bool, float]:
    points = round(sum(filter(None, [*row.points, row.rank_points])), 2)
    results = sum(grade.result or 0 for grade in row.grades if grade)
    return points, row.passes, not row.remark, results
