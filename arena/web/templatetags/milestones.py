"""Steps and their results. Whoever uses these tags has checked that the reader may see them."""

from typing import Any

from django import template
from django.utils.html import format_html

from arena.competitions.models import Competition, Entry, Member
from arena.milestones import house_steps as ladder
from arena.milestones import practice, reports
from arena.milestones.class_progress import Stage
from arena.milestones.models import Run
from arena.submissions.models import Version

register = template.Library()
register.filter(reports.figures)

_STAGE_TONES = {Stage.NOT_PASSED: "warn", Stage.PASSED: "good", Stage.SUBMITTED: "good"}
_UNMARKED = {
    "running": ("playing", "running"),
    "waiting": ("in the queue", "info"),
    "over-quota": ("quota used", "warn"),
    "failed": ("held up", "warn"),
    "held": ("on hold", ""),
    "stopped": ("not played", ""),
}


@register.inclusion_tag("milestones/own.html")
def own_practice(competition: Competition, member: Member | None) -> dict[str, Any]:
    """The reader's own results, or else the steps that await them."""
    own = reports.reports_for(member) if member else []
    may_enter = not competition.is_frozen and (member or competition.admission == "public")
    steps = practice.steps_of(competition) if may_enter and not own else []
    seconds = 10
    if any(report.is_coming for report in own):
        # No two people share this answer, so a large class asks less often.
        seconds = min(10, max(2, competition.members.count() // 30))
    return {"competition": competition, "reports": own, "steps": steps, "poll_seconds": seconds}


@register.inclusion_tag("milestones/house_steps.html")
def house_steps(competition: Competition, version: Version) -> dict[str, Any]:
    steps = ladder.house_steps(competition, version)
    return {"steps": steps, "next": ladder.next_step(steps), "version": version}


@register.filter
def has_practice(entry: Entry) -> bool:
    is_entrant = entry.role == Entry.Role.ENTRANT
    return is_entrant and entry.competition.assessments.filter(practice=True).exists()


@register.filter
def attempt_badge(attempt: reports.Attempt) -> str:
    if attempt.run is None or attempt.passed is None:
        return _badge(*_UNMARKED[attempt.state])
    badge = run_badge(attempt.run, attempt.pass_mark)
    return (
        format_html("{} {}", badge, _badge("earlier result", "")) if attempt.is_earlier else badge
    )


@register.filter
def run_badge(run: Run, pass_mark: float) -> str:
    verdict = run.verdict(pass_mark)
    if verdict != "close":
        return _badge("passed", "good") if verdict == "above" else _badge("not passed", "bad")
    return _badge("close pass" if (run.result or 0) >= pass_mark else "close miss", "warn")


@register.filter
def stage_badge(stage: Stage) -> str:
    return _badge(stage.label, _STAGE_TONES.get(stage, "bad"))


def _badge(text: str, tone: str) -> str:
    return format_html('<span class="badge {}">{}</span>', tone, text)
