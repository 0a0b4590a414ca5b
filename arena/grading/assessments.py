"""Setting up assessments, and the reference bots that play in them."""

from collections.abc import Sequence
from copy import copy
from itertools import cycle, islice
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from arena import installed_games
from arena.accounts.models import User
from arena.competitions.entering import add_checked_version, require_free_name
from arena.competitions.models import Competition, Entry
from arena.competitions.texts import clean_line
from arena.errors import InvalidField, Refused
from arena.fields import check_fields
from arena.finals.freezing import balanced
from arena.grading.models import DEFAULT_GAMES, Assessment
from arena.matches import queue
from arena.matches.models import Pool
from arena.submissions import bots
from arena.submissions.models import Bot, Version
from arena.submissions.versions import clean_upload

# Opponents and games are not among them: with others it would be another assessment.
CHANGEABLE = [
    "name",
    "pass_mark",
    "points",
    "scale_from",
    "scale_to",
    "extra_matches",
    "practice",
    "position",
]
# Under a long clock: for each entry, if it uses all of its clock.
_USUAL_CPU_SECONDS = 3600
_FEWEST_GAMES = 20


def add_reference(
    competition: Competition,
    actor: User,
    name: str,
    filename: str,
    data: bytes,
    entry_file: str = "",
) -> Version:
    """Adds a bot that only the competition's organisers can see. It plays in assessments alone."""
    upload, name = clean_upload(filename, data, entry_file=entry_file), bots.clean_name(name)
    with transaction.atomic():
        lock_for_grading(competition)
        if name.casefold() in {bot.name.casefold() for bot in references(competition)}:
            raise Refused(f"There is a reference bot called {name}. Upload a new version of it.")
        require_free_name(competition, actor, name)
        bot = bots.create_bot(actor, competition.game, name)
        Entry.objects.create(competition=competition, bot=bot, role=Entry.Role.REFERENCE)
        competition.audit(actor, "add-reference", str(bot))
        return add_checked_version(actor, bot, upload)


def references(competition: Competition) -> QuerySet[Bot]:
    found = Bot.objects.filter(entry__competition=competition, entry__role=Entry.Role.REFERENCE)
    return found.select_related("owner", "playing").order_by("pk")


def possible_opponents(competition: Competition) -> list[Bot]:
    entered = Bot.objects.filter(entry__competition=competition, retired_at=None)
    usable = entered.exclude(entry__role=Entry.Role.ENTRANT).exclude(pk__in=rejected_bots())
    return list(usable.select_related("owner").order_by("pk"))


def rejected_bots() -> QuerySet[Bot]:
    """Those of which no version has passed, and none is being checked."""
    return Bot.objects.filter(playing=None).exclude(versions__status=Version.Status.CHECKING)


def default_games(competition: Competition) -> int:
    if not (seconds := competition.match_settings().long_clock(competition.players)):
        return DEFAULT_GAMES
    affordable = max(_FEWEST_GAMES, int(_USUAL_CPU_SECONDS / seconds))
    return balanced(competition, min(DEFAULT_GAMES, affordable))


def default_extra_matches(competition: Competition) -> int:
    return 1 if competition.match_settings().long_clock(competition.players) else 3


@transaction.atomic
def add_assessment(
    competition: Competition,
    actor: User,
    name: str,
    opponents: Sequence[Bot],
    pass_mark: float,
    games: int | None = None,
    **settings: Any,
) -> Assessment:
    """It is played once entries are frozen. Opponents are repeated until the table is full.

    `settings` are any others of `CHANGEABLE`. By default it is the last step.
    """
    lock_for_grading(competition)
    seats = competition.players - 1
    if not 1 <= len(opponents) <= seats or not {*opponents} <= {*possible_opponents(competition)}:
        raise Refused(
            f"Choose 1 to {seats} of this competition's house or reference bots, "
            "and none that was rejected."
        )
    usual = {
        "extra_matches": default_extra_matches(competition),
        "position": competition.assessments.count() + 1,
    }
    assessment = Assessment(
        competition=competition,
        name=name,
        opponents=[bot.pk for bot in islice(cycle(opponents), seats)],
        games=default_games(competition) if games is None else games,
        pass_mark=pass_mark,
        **usual | settings,
    )
    check_fields(assessment, ["games"])
    _check(assessment)
    assessment.games = balanced(competition, assessment.games)
    assessment.pool = Pool.objects.create(paused=competition.holds_matches)
    assessment.save()
    _number_steps(competition, assessment)
    competition.audit(actor, "add-assessment", f"{assessment}, pass mark {pass_mark:g}%")
    return assessment


def set_pass_mark(assessment: Assessment, actor: User, pass_mark: float) -> None:
    change_assessment(assessment, actor, pass_mark=pass_mark)


@transaction.atomic
def change_assessment(assessment: Assessment, actor: User, **changes: Any) -> None:
    """Sets any of `CHANGEABLE`. No game is played again, but a result that is now close goes on."""
    competition = assessment.competition
    competition.lock()
    if (stored := competition.assessments.filter(pk=assessment.pk).first()) is None:
        raise Refused("That assessment has been removed.")
    changed = copy(stored)
    for name, value in changes.items():
        setattr(changed, name, value)
    _check(changed)
    changed.save(update_fields=list(changes))
    if "position" in changes:
        _number_steps(competition, changed)
    if changed.finished_at and changes.keys() & {"pass_mark", "extra_matches"}:
        _resume_if_unsettled(changed)
    assessment.refresh_from_db()
    for name in changes:
        old, new = (_shown(getattr(each, name)) for each in (stored, assessment))
        if old != new and name == "pass_mark":
            competition.audit(actor, "pass-mark", f"{assessment}: {old}% → {new}%")
        elif old != new:
            text = f"{assessment}: {name.replace('_', ' ')} {old} → {new}"
            competition.audit(actor, "change-assessment", text)


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "none" if value is None else f"{value:.15g}" if isinstance(value, float) else str(value)


def _check(assessment: Assessment) -> None:
    name = assessment.name = clean_line(assessment.name, "An assessment's name", 60)
    check_fields(assessment, CHANGEABLE)
    if assessment.competition.assessments.filter(name=name).exclude(pk=assessment.pk).exists():
        raise Refused(f"There is already an assessment called {name}.")
    start, end = assessment.scale_from, assessment.scale_to
    if (start is None) != (end is None):
        missing = "scale_from" if start is None else "scale_to"
        raise InvalidField(missing, "A scale needs both of its ends.")
    if start is not None and end is not None and start >= end:
        raise InvalidField("scale_to", "A scale must end at a higher result than it starts.")


def _number_steps(competition: Competition, moved: Assessment | None = None) -> None:
    """From 1 and without gaps. The others make way for the one that was moved."""
    steps = [each for each in competition.assessments.all() if each != moved]
    if moved:
        steps.insert(max(moved.position - 1, 0), moved)
    for position, step in enumerate(steps, 1):
        step.position = position
    Assessment.objects.bulk_update(steps, ["position"])


def _resume_if_unsettled(assessment: Assessment) -> None:
    """Not under rules that have been replaced: that would put its results up for a decision."""
    competition = assessment.competition
    game = installed_games.find(competition.game)
    can_play = (
        game is not None
        and game.rules == (assessment.pool.rules or competition.rules)
        and not Version.objects.filter(pk__in=assessment.opponent_versions, source=None).exists()
    )
    if can_play and not all(grade.is_final for grade in assessment.grades.all()):
        assessment.finished_at = None
        assessment.save(update_fields=["finished_at"])


@transaction.atomic
def remove_assessment(assessment: Assessment, actor: User) -> None:
    assessment.competition.lock()
    queue.cancel(assessment.pool.matches.all())
    assessment.competition.audit(actor, "remove-assessment", assessment.name)
    assessment.delete()
    _number_steps(assessment.competition)


def begin_again(assessment: Assessment, reason: str, rules: int | None = None) -> None:
    """Drops its results, and takes new deals. The caller holds the lock."""
    queue.abandon(assessment.pool.matches.all(), reason)
    assessment.grades.all().delete()
    assessment.pool = Pool.objects.create(paused=assessment.competition.paused, rules=rules)
    assessment.seed, assessment.opponent_versions = queue.new_seed(), []
    assessment.finished_at = None
    assessment.save(update_fields=["pool", "seed", "opponent_versions", "finished_at"])


def lock_for_grading(competition: Competition) -> None:
    competition.lock()
    competition.require("grading")
    if competition.is_cancelled:
        raise Refused(f"{competition} has no finals, so there is nothing to grade.")
