"""How quickly running finals get on, judged by when their last matches began and ended.

That takes in all that slows them: starting and storing matches, busy cores, and other work in the
same slots. It leaves out pauses, long standstills, and workers that have gone.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from statistics import fmean, median
from typing import NamedTuple

from django.db.models import QuerySet

from arena.competitions.models import Competition
from arena.matches.models import Match
from arena.matches.workers import live_workers

# It looks back as far as it must look ahead, within these numbers of matches.
_FEWEST_FOR_A_SLOT, _MOST_MATCHES = 16, 300
# The guess made before the start counts as much as this many waves.
_WEIGHT_OF_GUESS = 2
# A slot that waits longer than this, and a match or two, was not just taking turns with others.
_STANDSTILL_SECONDS = 5


@dataclass(frozen=True)
class Rate:
    wave: float
    """The seconds in which each slot plays one match."""
    between_rounds: float

    def seconds_for(self, rounds: Sequence[int], slots: int) -> float:
        """A round cannot begin until the last match of the one before has ended."""
        return sum(
            math.ceil(matches / slots) * self.wave + self.between_rounds
            for matches in rounds
            if matches
        )


class _Span(NamedTuple):
    began: float
    ended: float
    worker: str
    round: int | None


def rate_seen(competition: Competition, guess: Rate, to_come: int) -> Rate:
    slots = dict(live_workers().values_list("name", "slots"))
    count = min(_MOST_MATCHES, max(to_come, _FEWEST_FOR_A_SLOT * max(2, sum(slots.values()))))
    if not (spans := _recent(competition.finals.matches.all(), count)):
        return guess
    mean = fmean(each.ended - each.began for each in spans)
    resumes = competition.audit_events.filter(action="resume").values_list("created_at", flat=True)
    breaks = _Breaks(_STANDSTILL_SECONDS + 2 * mean, list(resumes))
    graded = _recent(
        Match.objects.filter(pool__in=competition.assessments.values("pool")), _MOST_MATCHES
    )
    by_worker_and_round = defaultdict(list)
    for span in spans:
        if span.worker in slots:
            by_worker_and_round[span.worker, span.round].append(span)
    seconds = waves = 0.0
    for (worker, _), own in by_worker_and_round.items():
        for run in breaks.runs(own):
            began, ended = run[0].began, max(each.ended for each in run)
            # Assessments are estimated apart, so their share of the slots must not count twice.
            lent = sum(_overlap(each, began, ended) for each in graded if each.worker == worker)
            seconds += max(ended - began - lent / slots[worker], run[0].ended - began)
            waves += math.ceil(len(run) / slots[worker])
    if not waves:
        seconds, waves = mean * len(spans), len(spans)
    gaps = [
        ended - began for began, ended in _between_rounds(spans) if not breaks.has(began, ended)
    ]
    return Rate(
        (seconds + _WEIGHT_OF_GUESS * min(guess.wave, 2 * mean)) / (waves + _WEIGHT_OF_GUESS),
        median(gaps or [guess.between_rounds]),
    )


@dataclass(frozen=True)
class _Breaks:
    longest_wait: float
    resumed_at: Sequence[datetime]

    def has(self, began: float, ended: float) -> bool:
        # Both clocks may be a little off, and a claim follows a resume at once.
        was_paused = any(began < each.timestamp() < ended + 0.1 for each in self.resumed_at)
        return was_paused or ended - began > self.longest_wait

    def runs(self, spans: Sequence[_Span]) -> list[list[_Span]]:
        runs: list[list[_Span]] = []
        busy_until = -math.inf
        for span in spans:
            if span.began > busy_until and self.has(busy_until, span.began):
                runs.append([])
            runs[-1].append(span)
            busy_until = max(busy_until, span.ended)
        return runs


def _recent(matches: QuerySet[Match], count: int) -> list[_Span]:
    """In the order in which they began."""
    last = matches.filter(result__isnull=False).order_by("-pk")[:count]
    rows = last.values_list("started_at", "finished_at", "worker", "table__round")
    spans = (
        _Span(began.timestamp(), ended.timestamp(), worker, in_round)
        for began, ended, worker, in_round in rows
        if began and ended
    )
    return sorted(spans, key=lambda span: span.began)


def _overlap(span: _Span, began: float, ended: float) -> float:
    return max(0, min(span.ended, ended) - max(span.began, began))


def _between_rounds(spans: Sequence[_Span]) -> list[tuple[float, float]]:
    ends: dict[int | None, float] = defaultdict(float)
    for span in spans:
        ends[span.round] = max(ends[span.round], span.ended)
    firsts = ((one, other) for one, other in pairwise(spans) if one.round != other.round)
    return [
        (ends[one.round], other.began) for one, other in firsts if ends[one.round] < other.began
    ]
