"""Where versions stand on the steps, and why a result is still to come."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from django.db.models import Max, Q, QuerySet

from arena.competitions.deadlines import deadline_for, in_words
from arena.competitions.membership import member_of
from arena.competitions.models import Competition, Entry, Member
from arena.matches.models import Seat
from arena.milestones import practice
from arena.milestones.models import Run, Verdict
from arena.standings.worst_games import BadGame, worst_among
from arena.submissions.models import Version

State = Literal["done", "running", "waiting", "held", "over-quota", "failed", "stopped"]
_GAMES_TO_LEARN_FROM = 5


@dataclass(frozen=True)
class Attempt:
    """One version at one step."""

    step: practice.Step
    state: State
    run: Run | None
    """The latest with a result: its own, or else an earlier one if none is on its way."""
    is_earlier: bool
    """The run is of another version, or from before opponents or settings changed."""

    @property
    def pass_mark(self) -> float:
        return self.step.assessment.pass_mark

    @property
    def is_coming(self) -> bool:
        return self.state in ("running", "waiting")

    @property
    def verdict(self) -> Verdict | None:
        return self.run.verdict(self.pass_mark) if self.run else None

    @property
    def passed(self) -> bool | None:
        """As the finals would judge this result. While games come in, only once that is clear."""
        if self.run is None or self.run.result is None:
            return None
        if self.is_coming and self.verdict == "close":
            return None
        return self.run.result >= self.pass_mark

    @property
    def points(self) -> float | None:
        """What such a result would earn in the finals."""
        if self.run is None or self.run.result is None or self.passed is None:
            return None
        return self.step.assessment.points_for(self.run.result)

    @property
    def summary(self) -> str:
        """Such as "58% (54 to 62); you need 60"."""
        needed = f"you need {self.pass_mark:g}"
        return f"{figures(self.run, self.pass_mark)}; {needed}" if self.run else needed.capitalize()

    @property
    def matches(self) -> list[int]:
        return sorted(self.run.matches.values_list("pk", flat=True)) if self.run else []

    @property
    def games_to_learn_from(self) -> list[BadGame]:
        if self.run is None:
            return []
        seats = Seat.objects.filter(match__in=self.matches, position=0)
        return worst_among(seats, self.step.opponents[0].game, _GAMES_TO_LEARN_FROM)


def figures(run: Run, pass_mark: float) -> str:
    """With decimals only where rounding would put a figure on the wrong side of the mark."""

    def shown(value: float) -> str:
        is_misleading = (round(value) >= pass_mark) != (value >= pass_mark)
        return f"{value:g}" if is_misleading else f"{value:.0f}"

    return f"{shown(run.result or 0)}% ({shown(run.low)} to {shown(run.high)})"


@dataclass(frozen=True)
class Report:
    """One version at every step."""

    entry: Entry
    version: Version
    attempts: list[Attempt]
    quota: practice.Quota
    why_not: str
    """Why no more is played for it. Empty if more may be."""
    is_over: bool = False
    """It will get no more practice, so there is nothing to advise."""

    @property
    def passes(self) -> int:
        return sum(bool(attempt.passed) for attempt in self.attempts)

    @property
    def next(self) -> Attempt | None:
        """The first step that it has not passed."""
        return next((attempt for attempt in self.attempts if not attempt.passed), None)

    @property
    def is_coming(self) -> bool:
        return any(attempt.is_coming for attempt in self.attempts)

    @property
    def is_complete(self) -> bool:
        """This very version has passed every step, as the steps are now."""
        return all(attempt.passed and not attempt.is_earlier for attempt in self.attempts)

    @property
    def short_of_points(self) -> list[str]:
        """The steps at which a better result would earn more."""
        earned = ((each.step.assessment, each.points) for each in self.attempts)
        return [step.name for step, points in earned if points is not None and points < step.points]

    @property
    def notice(self) -> str:
        """What keeps a result from coming, for the entrant."""
        states = {attempt.state for attempt in self.attempts}
        if "over-quota" in states and (back_at := self.quota.back_at):
            return self._over_quota(back_at)
        if "failed" in states:
            return (
                "The site could not play some practice games, through no fault of the bot. "
                "Tell whoever runs this site."
            )
        if "held" in states:
            return self.why_not or "An opponent is not ready, so its step waits for the organisers."
        return self.why_not if "stopped" in states else ""

    def _over_quota(self, back_at: datetime) -> str:
        competition, count = self.entry.competition, self.quota.per_day
        used = f"You have used your {count} practice run{'s' * (count != 1)} for 24 hours."
        deadline = deadline_for(competition, member_of(self.entry.bot.owner, competition))
        if deadline and deadline <= back_at:
            return (
                f"{used} The next would be on {in_words(back_at)}, after your deadline. "
                f"Version {self.version.number} still counts."
            )
        return f"{used} The version that plays on {in_words(back_at)} is tested then, by itself."


class Reports:
    """Of some of a competition's entries, in a fixed number of queries."""

    def __init__(
        self,
        competition: Competition,
        versions: Collection[Version],
        steps: list[practice.Step],
        among: Q | None = None,
    ) -> None:
        self._competition, self._steps = competition, steps
        bots = {version.bot_id for version in versions}
        self._in_time = set(
            practice.in_time(competition).filter(bot__in=bots).values_list("pk", flat=True)
        )
        self._quotas = practice.quotas(competition, among)
        self._runs: dict[tuple[int, int | None], list[Run]] = defaultdict(list)
        runs = competition.runs.filter(assessment__isnull=False, version__bot__in=bots)
        for run in _shown_among(runs, versions):
            self._runs[run.version.bot_id, run.assessment_id].append(run)
        self._begun = {run.version_id for runs in self._runs.values() for run in runs}

    def of(self, entry: Entry, version: Version) -> Report:
        quota, (state, why_not) = self._quotas[entry.entrant], self._obstacle(entry, version)
        if not state and not quota.left and version.pk not in self._begun:
            state = "over-quota"
        attempts = [self._attempt(entry, version, step, state) for step in self._steps]
        return Report(entry, version, attempts, quota, why_not, is_over=state == "stopped")

    def _obstacle(self, entry: Entry, version: Version) -> tuple[State | None, str]:
        competition = self._competition
        if competition.is_cancelled:
            return "stopped", f"{competition} was cancelled."
        if version.status == Version.Status.REJECTED:
            return "stopped", "It did not pass its check."
        if entry.disqualified_at:
            return "stopped", "This bot was disqualified."
        if entry.bot.retired_at:
            return "stopped", "This bot is out of play."
        if entry.bot.playing_id and entry.pk not in self._in_time:
            return "stopped", "Practice ended at the deadline."
        if version.status == Version.Status.CHECKING:
            return "held", "Practice begins once it has passed its check."
        if version.pk != entry.bot.playing_id:
            return "stopped", "Only the version that plays gets practice."
        if competition.paused or competition.new_rules:
            return "held", "Play waits for the organisers, and practice with it."
        return None, ""

    def _attempt(
        self, entry: Entry, version: Version, step: practice.Step, obstacle: State | None
    ) -> Attempt:
        assessment, runs = step.assessment, self._runs[entry.bot_id, step.assessment.pk]
        own = [run for run in runs if run.version_id == version.pk]
        run = next((run for run in own if run.conditions == step.conditions), None)
        state: State
        if run and not run.needs_games(assessment.pass_mark):
            state = "done"
        elif obstacle or step.conditions is None:
            state = obstacle or "held"
        else:
            state = "waiting" if run is None else "failed" if run.has_failed else "running"
        if run and run.result is not None:
            return Attempt(step, state, run, is_earlier=False)
        earlier = own + runs * (version == entry.version)
        stand_in = next((run for run in earlier if run.result is not None), None)
        if state in ("waiting", "running") or stand_in is None:
            return Attempt(step, state, None, is_earlier=False)
        return Attempt(step, state, stand_in, is_earlier=True)


def _shown_among(runs: QuerySet[Run], versions: Collection[Version]) -> QuerySet[Run]:
    """Those of these versions, and each bot's latest result at each step. Newest first."""
    by_step = runs.filter(result__isnull=False).values("version__bot", "assessment")
    latest = by_step.annotate(last=Max("pk")).values("last")
    shown = runs.filter(Q(version__in=versions) | Q(pk__in=latest))
    return shown.select_related("version", "awaited").defer("version__message").order_by("-pk")


def report(entry: Entry, version: Version) -> Report | None:
    """None where there is no practice."""
    competition = entry.competition
    if entry.role != Entry.Role.ENTRANT or not (steps := practice.steps_of(competition)):
        return None
    return Reports(competition, [version], steps).of(entry, version)


def best_first(reports: Collection[Report]) -> list[Report]:
    """Of one entrant's bots."""

    def merit(each: Report) -> tuple[bool, int, float]:
        total = sum(attempt.run.result or 0 for attempt in each.attempts if attempt.run)
        return not (each.entry.disqualified_at or each.entry.bot.retired_at), each.passes, total

    return sorted(reports, key=merit, reverse=True)


def reports_for(member: Member) -> list[Report]:
    """One for each of their and their team's bots that is in play. The best first."""
    competition = member.competition
    if not (steps := practice.steps_of(competition)):
        return []
    entries = Entry.objects.of(member).playing().select_related("bot__playing", "frozen")
    versions = {entry: entry.version for entry in entries.order_by("pk") if entry.version}
    own = (
        Q(version__bot__entry__team=member.team_id)
        if member.team_id
        else Q(version__bot__owner=member.user_id)
    )
    reports = Reports(competition, versions.values(), steps, own)
    return best_first([reports.of(entry, version) for entry, version in versions.items()])
