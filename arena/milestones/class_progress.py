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
    BOT_DISQUALIFIED = "bot-disqualified", "Bot disqualified"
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
            return _without_a_bot(member, theirs)
        stage = Stage.NOT_PASSED if best.next else Stage.PASSED if steps else Stage.SUBMITTED
        return Progress(member, stage, report=best)

    def place(row: Progress) -> tuple[bool, int, int, str]:
        name, passes = row.member.name or str(row.member), row.report.passes if row.report else 0
        # Someone who has not joined shares their team's bot, and so is ahead of those with none.
        is_in_hand = row.report is not None or row.stage == Stage.DISQUALIFIED
        return is_in_hand, list(Stage).index(row.stage), passes, name.casefold()

    return sorted(map(progress, competition.members.select_related("user", "team")), key=place)


def _without_a_bot(member: Member, entries: list[Entry]) -> Progress:
    if any(not (entry.bot.retired_at or entry.disqualified_at) for entry in entries):
        return Progress(member, Stage.NOT_SUBMITTED, "No version has passed its check")
    if ruled_out := next((entry for entry in entries if entry.disqualified_at), None):
        whose = "Their" if ruled_out.bot.owner_id == member.user_id else "The team's"
        return Progress(member, Stage.BOT_DISQUALIFIED, f"{whose} bot was disqualified")
    return Progress(member, Stage.NOT_SUBMITTED, "Their bot was withdrawn" if entries else "")
