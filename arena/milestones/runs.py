"""Playing one run: queueing its next match, and reading that once it is in."""

import hmac
import math
from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from arena.competitions.models import Competition
from arena.friendlies.models import budget_seconds
from arena.grading.results import measure
from arena.matches import queue, stored
from arena.matches.models import Match
from arena.milestones import looks
from arena.milestones.models import Run
from arena.standings.played import rated_outcomes
from arena.submissions.models import Version
from bots.repeats import digest

_FIGURES = ("result", "low", "high", "games", "faults", "repeats")
_PROGRESS = ("played", "seconds", "is_spent", "is_done", "queued_at")
# After so much play a run goes to the back of the queue, so that slow bots hold up nobody.
_TURN_SECONDS = 5


def conditions_of(competition: Competition, opponents: Sequence[int]) -> int:
    """Games can be added up only while this stays the same."""
    settings = competition.match_settings()
    limits = queue.stored_limits(settings.limits)
    limits.pop("log_kb", None)
    return digest([opponents, settings.rules, settings.options, limits, settings.packages])


def queue_next(run: Run, competition: Competition) -> None:
    """The caller holds the competition's lock."""
    seats = [run.version_id, *run.opponents]
    versions = Version.objects.in_bulk(seats)
    # In no pool, since nothing rates them.
    run.awaited = queue.create_match(
        Match.Kind.PRACTICE if run.assessment_id else Match.Kind.CALIBRATION,
        competition.match_settings(),
        [versions[pk] for pk in seats],
        looks.next_length(len(seats), run.played, _pace(run), run.most_games),
        seed=hmac.digest(bytes(run.seed), f"run/{run.played}".encode(), "sha256"),
        requested_by=run.requested_by,
        party=f"practice:{competition.pk}",
    )
    run.save(update_fields=["awaited"])


def _pace(run: Run) -> float:
    """Seconds for a game. With nothing to go by, the shortest match is played to find out."""
    if run.played:
        return run.seconds / run.played
    alike = Run.objects.filter(competition=run.competition_id, conditions=run.conditions)
    last = alike.filter(played__gt=0).order_by("pk").last()
    if last is None or run.version.cpu_per_game is None:
        return math.inf
    return last.seconds / last.played + run.version.cpu_per_game


def read(run: Run) -> None:
    """Adds its awaited match, which has finished. A second scheduler that does so adds nothing."""
    latest = run.awaited
    assert latest is not None
    look = looks.next_look(run.played, run.most_games)
    run.played += latest.games
    earlier, run.seconds = run.seconds, run.seconds + (latest.seconds or 0)
    if run.seconds // _TURN_SECONDS > earlier // _TURN_SECONDS:
        run.queued_at = timezone.now()
    budget = budget_seconds(run.competition.match_settings(), latest.players)
    run.is_spent = run.played >= run.most_games or run.seconds >= budget
    if run.played >= look or run.is_spent:
        _look(run, [*run.matches.select_related("result").order_by("pk"), latest])
    run.is_done = not run.needs_games(run.pass_mark)
    changes = {name: getattr(run, name) for name in (*_FIGURES, *_PROGRESS)}
    with transaction.atomic():
        if Run.objects.filter(pk=run.pk, awaited=latest).update(awaited=None, **changes):
            run.matches.add(latest)


def _look(run: Run, matches: list[Match]) -> None:
    # By version, since one opponent may have several seats. The bot may be among its opponents.
    players = [0, *run.opponents]
    rated = [rated_outcomes(at.game, at.rules, players, stored.outcomes(at)) for at in matches]
    found = measure(rated, len(looks.looks(run.most_games)))
    for name in _FIGURES:
        setattr(run, name, getattr(found, name))
    run.is_spent |= found.is_exhausted
