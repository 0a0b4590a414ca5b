"""Who in a class has not joined, not submitted, or not yet passed."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import TextChoices

from arena.competitions.models import Competition, Entry, Member
from arena.milestones import practice
from arena.milestones.reports import Attempt, Report, Reports, best_first


class Stage(TextChoices):
    """Furthest behind first."""

    NOT_JOINED = "not-joined", "Not joined"
    NOT_SUBMITTED = "not-submitted", "Not submitted"
    NOT_PASSED = "not-passed", "Not yet passed"
    PASSED = "passed", "Passed"
    # In place of the two above, while no assessment has practice.
    SUBMITTED = "submitted", "Submitted"
    DISQUALIFIED = "disqualified", "Disqualified"


@dataclass(frozen=True)
class Progress:
    member: Member
    stage: Stage
    remark: str = ""
    report: Report | None = None
    """Of the best bot of theirs or their team's."""

    @property
    def attempts(self) -> list[Attempt]:
        return self.report.attempts if self.report else []


def class_progress(competition: Competition, steps: list[practice.Step]) -> list[Progress]:
    """A row for each person, those furthest behind first."""
    entries = list(
        Entry.objects.filter(competition=competition)
        .entrants()
        .select_related("bot__playing", "frozen")
        .order_by("pk")
    )
    in_play = {
        entry: entry.version
        for entry in entries
        if entry.version and not (entry.bot.retired_at or entry.disqualified_at)
    }
    reports = Reports(competition, in_play.values(), steps)
    by_entrant: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        by_entrant[entry.entrant].append(entry)

    def progress(member: Member) -> Progress:
        keys = {practice.entrant_key(team, member.user_id) for team in (member.team_id, None)}
        theirs = [entry for key in sorted(keys) for entry in by_entrant[key]]
        own = best_first([reports.of(each, in_play[each]) for each in theirs if each in in_play])
        best = own[0] if own else None
        if member.disqualified_at:
            return Progress(member, Stage.DISQUALIFIED)
        if member.user_id is None:
            return Progress(member, Stage.NOT_JOINED, report=best)
        if best is None:
            return Progress(member, Stage.NOT_SUBMITTED, _why_none(theirs))
        stage = Stage.NOT_PASSED if best.next else Stage.PASSED if steps else Stage.SUBMITTED
        return Progress(member, stage, report=best)

    def place(row: Progress) -> tuple[int, int, str]:
        name = row.member.name or str(row.member)
        return list(Stage).index(row.stage), row.report.passes if row.report else 0, name.casefold()

    return sorted(map(progress, competition.members.select_related("user", "team")), key=place)


def _why_none(entries: list[Entry]) -> str:
    if not entries:
        return ""
    if any(not (entry.bot.retired_at or entry.disqualified_at) for entry in entries):
        return "No version has passed its check"
    is_ruled_out = any(entry.disqualified_at for entry in entries)
    return "Their bot was disqualified" if is_ruled_out else "Their bot was withdrawn"
