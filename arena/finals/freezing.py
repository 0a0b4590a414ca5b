"""The start of the finals: fixing who plays, with which version and seeding."""

import math
from collections.abc import Sequence
from datetime import timedelta
from statistics import fmean

import msgspec
from django.db.models import F, QuerySet
from django.utils import timezone
from msgspec.structs import replace

from arena import installed_games
from arena.competitions import rechecks
from arena.competitions.deadlines import last_extension
from arena.competitions.house_bots import enter_house_bot, house_entries
from arena.competitions.models import Competition, Entry
from arena.competitions.seeds import by_lot
from arena.finals import formats
from arena.finals.formats import FORMATS, Plan
from arena.ladders.leaderboard import ladder_entries, ladder_rows
from arena.submissions.models import Version
from bots import house
from bots.seating import balanced_games

# An upload that arrived in time may still be waiting for the lock, where no query can see it.
_LAST_UPLOADS = timedelta(seconds=5)
# Under a long clock, finals of the usual length are cut down towards a day of CPU.
_USUAL_CPU_SECONDS = 24 * 3600
_FEWEST_MATCHES = 4


def is_ready(competition: Competition) -> bool:
    """Whether every extension has run out, and every upload made in time has its verdict."""
    now = timezone.now()
    if (extension := last_extension(competition)) and now - _LAST_UPLOADS < extension:
        return False
    if competition.deadline and now - _LAST_UPLOADS < competition.deadline <= now:
        return False
    # One that is still to be checked again, or has just failed, may yet earn an extension.
    rechecked = rechecks.unsettled(competition).exclude(version__status=Version.Status.CHECKING)
    return not awaited_checks(competition).exists() and not rechecked.exists()


def awaited_checks(competition: Competition) -> QuerySet[Version]:
    return Version.objects.filter(
        status=Version.Status.CHECKING,
        bot__entry__competition=competition,
        bot__entry__role=Entry.Role.ENTRANT,
        bot__entry__disqualified_at=None,
        bot__retired_at=None,
    )


def freeze(competition: Competition) -> None:
    """The caller holds the lock, which uploads take too."""
    finalists = seeded_entries(competition)
    for seeding, entry in enumerate(finalists, 1):
        entry.seeding, entry.frozen = seeding, entry.bot.playing
    filler = filler_entry(competition)
    filler.frozen = filler.bot.playing
    Entry.objects.bulk_update([*finalists, filler], ["seeding", "frozen"])
    competition.plan = msgspec.to_builtins(plan_for(competition, finalists))
    competition.status, competition.started_at = Competition.Status.RUNNING, timezone.now()
    competition.save(update_fields=["plan", "status", "started_at"])
    text = f"Finalists: {len(finalists)}. Seed hash: {competition.seed_hash}"
    competition.audit(None, "freeze", text)


def seeded_entries(competition: Competition) -> list[Entry]:
    """In the order of the practice ladder, and then by lot for those that it has not rated."""
    rows = ladder_rows(competition, ladder_entries(competition).playing().entrants())
    unrated = {row.entry.pk: row.entry for row in rows if row.elo is None}
    drawn = by_lot(bytes(competition.seed), "seeding", unrated)
    return [row.entry for row in rows if row.elo is not None] + [unrated[pk] for pk in drawn]


def filler_entry(competition: Competition) -> Entry:
    """The game may have gained house bots since the competition was made."""
    entered = house_entries(competition)
    name = competition.filler or house.yardstick(
        [name for name, entry in entered.items() if not entry.bot.retired_at]
    )
    return entered.get(name) or enter_house_bot(competition, name)


def plan_for(competition: Competition, finalists: Sequence[Entry]) -> Plan:
    return plan_of(competition, entrants_of(finalists), cpu_per_game(competition, finalists))


def entrants_of(finalists: Sequence[Entry]) -> list[int]:
    numbers: dict[str, int] = {}
    return [numbers.setdefault(each.entrant, len(numbers)) for each in finalists]


def plan_of(competition: Competition, entrants: Sequence[int], cpu_per_game: float) -> Plan:
    kind = FORMATS[competition.format]
    chosen_budget = {
        Competition.Format.SWISS: competition.swiss_rounds,
        Competition.Format.KNOCKOUT: None,
    }.get(Competition.Format(competition.format), competition.budget)
    plan = Plan(
        format=competition.format,
        players=competition.players,
        games=balanced(competition, competition.games_per_match or kind.default_games),
        budget=chosen_budget or kind.default_budget(len(entrants), competition.players),
        prize_places=competition.prize_places,
        lower_is_better=installed_games.nearest(
            competition.game, competition.rules
        ).lower_is_better,
        entrants=tuple(entrants),
        counts_repeats=False,
    )
    if entrants and competition.match_settings().long_clock(competition.players):
        return _affordable(competition, plan, competition.players * cpu_per_game)
    return plan


def cpu_per_game(competition: Competition, finalists: Sequence[Entry]) -> float:
    """Seconds, for the mean finalist: on the ladder, or else in its check."""
    rated = competition.ladder.ratings.filter(version__bot__playing=F("version"))
    figures = rated.values_list("version", "cpu_seconds", "played")
    practised = {version: seconds / played for version, seconds, played in figures}
    versions = [entry.bot.playing for entry in finalists if entry.bot.playing]
    return fmean([practised.get(each.pk, each.cpu_per_game or 0) for each in versions] or [0])


def _affordable(competition: Competition, plan: Plan, seconds_per_game: float) -> Plan:
    """Shortens what the organiser left to the format: first the matches, then their number."""

    def most_games(plan: Plan) -> float:
        matches = sum(formats.load(plan, b"").matches_by_round())
        return _USUAL_CPU_SECONDS / max(matches * seconds_per_game, 1e-9)

    if not competition.games_per_match and most_games(plan) < plan.games:
        unit = balanced(competition, 1)
        plan = replace(plan, games=unit * max(1, int(most_games(plan) / unit)))
    has_budget = competition.format in (Competition.Format.LADDER, Competition.Format.ROUND_ROBIN)
    while has_budget and not competition.budget and plan.budget > _FEWEST_MATCHES:
        if most_games(plan) >= plan.games:
            break
        plan = replace(plan, budget=max(_FEWEST_MATCHES, plan.budget * 3 // 4))
    return plan


def balanced(competition: Competition, wanted: int) -> int:
    """The next number of games in which seats, neighbours and replayed deals all come out even."""
    # A multiple of the seats, so games that share a deal come out even too.
    unit = balanced_games(competition.players)
    return unit * math.ceil(wanted / unit)
