"""Trying a pass mark on a bot. Only organisers see these runs, and they use nobody's quota."""

from collections.abc import Sequence
from itertools import cycle, islice

from django.db import transaction
from django.db.models import Q, QuerySet

from arena.accounts.models import User
from arena.competitions.models import Competition, Entry
from arena.errors import InvalidField, Refused, TooMany
from arena.fields import check_fields
from arena.finals.freezing import balanced
from arena.friendlies.challenges import check_playable
from arena.grading import assessments
from arena.grading.models import Assessment
from arena.milestones.models import Run
from arena.milestones.runs import conditions_of
from arena.submissions.models import Bot, Version

MOST_AT_ONCE = 10


def of(competition: Competition) -> QuerySet[Run]:
    found = competition.runs.filter(assessment=None)
    return found.select_related("version__bot__owner", "requested_by", "awaited")


def candidates(competition: Competition) -> list[Entry]:
    """House bots, then reference bots, then entrants, with the versions that count."""
    entries = competition.entries.filter(
        Q(frozen__source__isnull=False) | Q(bot__playing__source__isnull=False)
    ).select_related("bot__owner", "bot__playing", "frozen")
    order = [Entry.Role.HOUSE, Entry.Role.REFERENCE, Entry.Role.ENTRANT]

    def place(entry: Entry) -> tuple[int, str, int]:
        name = str(entry).casefold() if entry.role == Entry.Role.ENTRANT else ""
        return order.index(Entry.Role(entry.role)), name, entry.pk

    return sorted(entries, key=place)


@transaction.atomic
def start(
    competition: Competition,
    actor: User,
    version: Version,
    opponents: Sequence[Bot],
    pass_mark: float,
    games: int | None = None,
) -> Run:
    """The scheduler takes it from here. Opponents are repeated until the table is full."""
    competition.lock()
    competition.require("grading")
    if competition.is_cancelled:
        raise Refused(f"{competition} was cancelled. Nothing more is played.")
    if not competition.entries.filter(bot=version.bot_id).exists():
        raise InvalidField("bot", f"{version.bot} is not in {competition}.")
    games = assessments.default_games(competition) if games is None else games
    check_fields(Assessment(games=games, pass_mark=pass_mark), ["games", "pass_mark"])
    settings, rivals = competition.match_settings(), _seated(competition, opponents)
    settings.installed_game()
    for player in (version, *rivals):
        check_playable(player, settings)
    if of(competition).filter(is_done=False).count() >= MOST_AT_ONCE:
        raise TooMany(f"{MOST_AT_ONCE} tries are under way. Wait for one to end, or remove one.")
    ids = [rival.pk for rival in rivals]
    return Run.objects.create(
        competition=competition,
        requested_by=actor,
        version=version,
        opponents=ids,
        conditions=conditions_of(competition, ids),
        pass_mark=pass_mark,
        most_games=balanced(competition, games),
    )


def _seated(competition: Competition, opponents: Sequence[Bot]) -> list[Version]:
    seats, possible = competition.players - 1, assessments.possible_opponents(competition)
    if not 1 <= len(opponents) <= seats or not {*opponents} <= {*possible}:
        raise InvalidField(
            "opponents", f"Choose 1 to {seats} of this competition's house or reference bots."
        )
    versions = []
    for bot in opponents:
        if bot.playing is None:
            raise InvalidField("opponents", f"{bot.name} has not passed its check yet.")
        versions.append(bot.playing)
    return list(islice(cycle(versions), seats))


@transaction.atomic
def remove(calibration: Run) -> None:
    """The scheduler then cancels the match that it awaited."""
    calibration.competition.lock()
    calibration.delete()


def opponent_names(calibrations: Sequence[Run]) -> dict[int, list[str]]:
    """By run."""
    seated = {pk for run in calibrations for pk in run.opponents}
    versions = Version.objects.select_related("bot").in_bulk(seated)
    names = {
        pk: each.bot.name if each.bot.is_house else f"{each.bot.name} v{each.number}"
        for pk, each in versions.items()
    }
    return {run.pk: [names[pk] for pk in dict.fromkeys(run.opponents)] for run in calibrations}
