"""Setting up assessments, and the reference bots that play in them."""

from collections.abc import Sequence
from itertools import cycle, islice

from django.db import transaction
from django.db.models import QuerySet

from arena.accounts.models import User
from arena.competitions.entering import add_checked_version, require_free_name
from arena.competitions.models import Competition, Entry
from arena.competitions.texts import clean_line
from arena.errors import Refused
from arena.fields import check_fields
from arena.finals.freezing import balanced
from arena.grading.models import DEFAULT_GAMES, Assessment
from arena.matches import queue
from arena.matches.models import Pool
from arena.submissions import bots
from arena.submissions.models import Bot, Version
from arena.submissions.versions import clean_upload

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
        _lock_for_grading(competition)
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


@transaction.atomic
def add_assessment(
    competition: Competition,
    actor: User,
    name: str,
    opponents: Sequence[Bot],
    pass_mark: float,
    games: int | None = None,
    *,
    points: float = 1,
    practice: bool = False,
) -> Assessment:
    """It is played once entries are frozen. Opponents are repeated until the table is full."""
    _lock_for_grading(competition)
    seats = competition.players - 1
    if not 1 <= len(opponents) <= seats or not {*opponents} <= {*possible_opponents(competition)}:
        raise Refused(
            f"Choose 1 to {seats} of this competition's house or reference bots, "
            "and none that was rejected."
        )
    games = default_games(competition) if games is None else games
    check_fields(
        Assessment(games=games, pass_mark=pass_mark, points=points),
        ["games", "pass_mark", "points"],
    )
    name = clean_line(name, "An assessment's name", 60)
    if competition.assessments.filter(name=name).exists():
        raise Refused(f"There is already an assessment called {name}.")
    competition.audit(actor, "add-assessment", f"{name}, pass mark {pass_mark:g}%")
    return competition.assessments.create(
        name=name,
        opponents=[bot.pk for bot in islice(cycle(opponents), seats)],
        games=balanced(competition, games),
        pass_mark=pass_mark,
        points=points,
        practice=practice,
        position=1 + max(competition.assessments.values_list("position", flat=True), default=0),
        pool=Pool.objects.create(paused=competition.holds_matches),
    )


@transaction.atomic
def set_pass_mark(assessment: Assessment, actor: User, pass_mark: float) -> None:
    check_fields(Assessment(pass_mark=pass_mark), ["pass_mark"])
    text = f"{assessment}: {assessment.pass_mark:g}% → {pass_mark:g}%"
    assessment.pass_mark = pass_mark
    assessment.save(update_fields=["pass_mark"])
    assessment.competition.audit(actor, "pass-mark", text)


@transaction.atomic
def remove_assessment(assessment: Assessment, actor: User) -> None:
    assessment.competition.lock()
    queue.cancel(assessment.pool.matches.all())
    assessment.competition.audit(actor, "remove-assessment", assessment.name)
    assessment.delete()


def begin_again(assessment: Assessment, reason: str, rules: int | None = None) -> None:
    """Drops its marks, and takes new deals. The caller holds the lock."""
    queue.abandon(assessment.pool.matches.all(), reason)
    assessment.grades.all().delete()
    assessment.pool = Pool.objects.create(paused=assessment.competition.paused, rules=rules)
    assessment.seed, assessment.opponent_versions = queue.new_seed(), []
    assessment.finished_at = None
    assessment.save(update_fields=["pool", "seed", "opponent_versions", "finished_at"])


def _lock_for_grading(competition: Competition) -> None:
    competition.lock()
    competition.require("grading")
    if competition.is_cancelled:
        raise Refused(f"{competition} has no finals, so there is nothing to grade.")
