"""A row for each person in a competition, whether or not they submitted anything."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from arena.competitions.models import Competition, Entry, Member
from arena.grading.models import Assessment, Grade
from arena.submissions.models import Version


@dataclass(frozen=True)
class SheetRow:
    member: Member
    entry: Entry | None
    version: Version | None
    """Its `created_at` is the time of the upload."""
    grades: list[Grade | None]
    """One for each of the sheet's assessments."""
    remark: str
    """Why there is no result, or why it does not count."""
    rulings: list[str]
    """What organisers have decided against the person, or against any bot of theirs."""
    cautions: list[str] = field(default_factory=list)
    """Which results are not yet fit to give marks on."""

    @property
    def is_disqualified(self) -> bool:
        return bool(self.member.disqualified_at or (self.entry and self.entry.disqualified_at))

    @property
    def passes(self) -> int:
        if self.is_disqualified:
            return 0
        return sum(bool(grade and grade.passed) for grade in self.grades)


@dataclass(frozen=True)
class Sheet:
    assessments: list[Assessment]
    rows: list[SheetRow]


def sheet(competition: Competition) -> Sheet:
    """Teammates share a result. Of several entries, the one that did best is shown."""
    assessments = list(competition.assessments.all())
    marked = Grade.objects.filter(assessment__competition=competition, result__isnull=False)
    grades = {
        (each.entry_id, each.assessment_id): each for each in marked.select_related("assessment")
    }
    by_owner: dict[int | None, list[Entry]] = defaultdict(list)
    by_team: dict[int | None, list[Entry]] = defaultdict(list)
    entries = Entry.objects.filter(competition=competition).entrants().order_by("-pk")
    for entry in entries.select_related("bot__owner", "bot__playing", "frozen"):
        by_owner[entry.bot.owner_id].append(entry)
        if entry.team_id:
            by_team[entry.team_id].append(entry)

    def row(member: Member, entry: Entry) -> SheetRow:
        if version := entry.frozen or entry.bot.playing:
            version.bot = entry.bot
        own = [grades.get((entry.pk, assessment.pk)) for assessment in assessments]
        return SheetRow(member, entry, version, own, _remark(entry), [])

    def is_awaited(entry: Entry, assessment: Assessment) -> bool:
        is_assessed = entry.seeding is not None if competition.plan else not _remark(entry)
        is_open = assessment.finished_at is None and not competition.is_cancelled
        return is_open and is_assessed and (entry.pk, assessment.pk) not in grades

    rows = []
    for member in competition.members.select_related("user", "team").order_by("-on_roster", "pk"):
        remark = "Nothing submitted" if member.user else "Has not joined"
        nothing = SheetRow(member, None, None, [None] * len(assessments), remark, [])
        # Someone who takes their row of the roster after the freeze has bots outside its team.
        theirs = dict.fromkeys(by_team[member.team_id] + by_owner[member.user_id])
        best = max((row(member, entry) for entry in theirs), key=_merit, default=nothing)
        rulings = _rulings(member, theirs)
        remark = best.remark or ("Ruling on another bot" if rulings else "")
        remark = "Disqualified" if member.disqualified_at else remark
        # Of any entry of theirs, since it may yet turn out to be the best.
        awaited = [each for each in assessments if any(is_awaited(own, each) for own in theirs)]
        cautions = _cautions(best.grades, awaited)
        rows.append(replace(best, remark=remark, rulings=rulings, cautions=cautions))
    return Sheet(assessments, rows)


def _cautions(grades: list[Grade | None], awaited: list[Assessment]) -> list[str]:
    repeating = [grade.assessment for grade in grades if grade and grade.has_many_repeats]
    found = {"Rests on repeated games": repeating, "Result to come": awaited}
    return [f"{words}: {', '.join(map(str, which))}" for words, which in found.items() if which]


def _remark(entry: Entry) -> str:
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


def _merit(row: SheetRow) -> tuple[int, bool, float]:
    return row.passes, not row.remark, sum(grade.result or 0 for grade in row.grades if grade)
