"""What a competition does when its game's rules change, and what its organisers may decide.

Before the finals it moves to the new rules by itself. After the freeze it waits for a decision.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

import games
from arena import installed_games
from arena.accounts.models import User
from arena.competitions import restarting, telling
from arena.competitions.deadlines import in_words
from arena.competitions.entering import check_settings
from arena.competitions.house_bots import house_entries
from arena.competitions.models import Competition, Entry
from arena.competitions.rechecks import set_checks_aside
from arena.errors import Refused
from arena.finals import rejudging
from arena.finals.abandoning import abandon_finals
from arena.finals.models import Rejudge
from arena.grading import assessments
from arena.grading.models import Assessment
from arena.lifecycle import alerts, control
from arena.matches import nudges, queue
from arena.matches.models import Match, Pool
from arena.submissions.house import update_house_bot
from arena.submissions.models import Version
from bots import house

Status = Competition.Status
MOST_DAYS = 60


def still_playing() -> QuerySet[Competition]:
    """Those that a change of rules can concern."""
    assessed = Assessment.objects.filter(finished_at=None).values("competition")
    rejudged = Rejudge.objects.filter(status=Rejudge.Status.PLAYING).values("competition")
    return Competition.objects.exclude(status=Status.CANCELLED).filter(
        ~Q(status=Status.FINISHED) | Q(pk__in=assessed) | Q(pk__in=rejudged) | ~Q(new_rules=None)
    )


def follow(competition: Competition, game: games.Game) -> None:
    """Brings it into line with the installed game. The caller holds the lock."""
    if competition.is_frozen:
        _discard_stranded_rejudge(competition)
    if not is_behind(competition, game):
        _note(competition, None)
    elif competition.is_frozen:
        _await_decision(competition, game)
    else:
        _move_on(competition, game)


def needs_following(competition: Competition, game: games.Game) -> bool:
    """Without the lock, which is seldom needed."""
    awaited = game.rules if is_behind(competition, game) else None
    return competition.new_rules != awaited or _stranded_rejudges(competition).exists()


def is_behind(competition: Competition, game: games.Game) -> bool:
    older = set(_pools_in_play(competition).values()) - {game.rules}
    may_go_on = competition.declined_rules == game.rules
    return bool(older) and not (may_go_on and older <= set(installed_games.rules_of(game)))


def _pools_in_play(competition: Competition) -> dict[int, int]:
    """Their ids, with their rules."""
    if not competition.is_frozen:
        return {competition.ladder_id: competition.rules}
    unfinished = competition.assessments.filter(finished_at=None).values_list("pool", "pool__rules")
    pools = {pool: rules or competition.rules for pool, rules in unfinished}
    if competition.status == Status.RUNNING:
        pools[competition.finals_id] = competition.rules
    return pools


def _note(competition: Competition, new_rules: int | None, alert: str = "") -> None:
    if competition.new_rules == new_rules:
        return
    competition.new_rules, competition.rules_noted_at = new_rules, timezone.now()
    competition.save(update_fields=["new_rules", "rules_noted_at", "declined_rules"])
    control.pools_of(competition).update(paused=competition.holds_matches)
    alerts.set_alert(competition, alert)
    if new_rules is None:
        nudges.send(urgent=False)


def _move_on(competition: Competition, game: games.Game, given_up: Pool | None = None) -> None:
    reason = restarting.rules_changed(game, competition.rules)
    players, options = competition.players, competition.options
    if competition.is_open_ladder:
        players, options = game.ladder_players, dict(game.ladder_options)
    refusal = _refusal_of(game, players, options)
    if given_up or not refusal:
        restarting.begin_new_ladder(competition, reason, given_up)
    if refusal:
        queue.abandon(competition.ladder.matches.all(), reason)
        advice = "Nothing is played until you change the table size or the options in the settings."
        _note(competition, game.rules, f"{reason} They refuse these settings: {refusal} {advice}")
        return
    competition.audit(None, "rules", reason)
    reason += " The finals begin again." * bool(given_up)
    restarting.play_from_now_on(
        competition, reason, rules=game.rules, players=players, options=options
    )


def _refusal_of(game: games.Game, players: int, options: dict[str, object]) -> str:
    try:
        game.setup(players, options)
    except games.SetupError as error:
        return str(error)
    return ""


def _await_decision(competition: Competition, game: games.Game) -> None:
    if competition.new_rules == game.rules:
        return
    what = "assessments" if competition.status == Status.FINISHED else "finals"
    old = min(set(_pools_in_play(competition).values()) - {game.rules})
    reason = restarting.rules_changed(game, old)
    _note(competition, game.rules, f"{reason} The {what} wait for your decision.")
    if competition.status == Status.RUNNING:
        text = f"{reason} The finals wait for the organisers to decide how they go on."
        telling.tell_entrants(competition, f"{competition}: the finals wait", text, game.rules)


def _stranded_rejudges(competition: Competition) -> QuerySet[Rejudge]:
    """Those of running finals wait with them."""
    is_stranded = competition.status == Status.FINISHED and not installed_games.find(
        competition.game, competition.rules
    )
    playing = competition.rejudges.filter(status=Rejudge.Status.PLAYING)
    return playing if is_stranded else playing.none()


def _discard_stranded_rejudge(competition: Competition) -> None:
    for rejudge in _stranded_rejudges(competition):
        why = f"version {competition.rules} of the rules is no longer installed"
        competition.audit(None, "rules", f"{rejudge} cannot be played: {why}")
        queue.abandon(rejudge.pool.matches.all(), f"It was not played, because {why}.")
        rejudging.discard_rejudge(rejudge, None)


@dataclass(frozen=True)
class Choices:
    """Why each of the two decisions cannot be taken. Empty if it can."""

    against_beginning_again: str
    against_going_on: str


def choices(competition: Competition) -> Choices:
    if not competition.awaits_decision:
        raise Refused("No change of rules waits for a decision.")
    return Choices(_against_beginning_again(competition), _against_going_on(competition))


def _against_beginning_again(competition: Competition) -> str:
    if missing := _not_installed(competition, competition.new_rules):
        return missing
    if competition.status == Status.FINISHED:
        game = installed_games.get(competition.game, competition.new_rules)
        refusal = _refusal_of(game, competition.players, competition.options)
        return refusal and f"The new rules refuse this competition's settings: {refusal}"
    if competition.final_standings.exists():
        return "Final standings have been published, so these finals keep their rules."
    return ""


def _against_going_on(competition: Competition) -> str:
    for pool, rules in _pools_in_play(competition).items():
        if missing := _not_installed(competition, rules):
            return missing
        # Earlier releases went on under new rules with no notice.
        if Match.objects.filter(pool=pool, result__isnull=False).exclude(rules=rules).exists():
            return "Some matches have already been played under other rules."
    return ""


def _not_installed(competition: Competition, rules: int | None) -> str:
    try:
        installed_games.get(competition.game, rules)
    except Refused as refusal:
        return str(refusal)
    return ""


@transaction.atomic
def begin_again(competition: Competition, actor: User, days: int | None = 0) -> None:
    """Under the new rules. Of a finished competition, only the unfinished assessments do.

    With `days`, entries first open again for that long, so that everyone can adapt.
    """
    competition.lock()
    if obstacle := choices(competition).against_beginning_again:
        raise Refused(obstacle)
    if days is None or not 0 <= days <= MOST_DAYS:
        raise Refused(f"Entries can open again for a whole number of days, from 0 to {MOST_DAYS}.")
    if days and competition.status == Status.FINISHED:
        raise Refused(f"{competition} is finished, so its entries cannot open again.")
    game = installed_games.get(competition.game, competition.new_rules)
    reason = f"Play began again under version {game.rules} of the rules."
    competition.audit(actor, "begin-again", reason)
    if competition.status == Status.FINISHED:
        for assessment in competition.assessments.filter(finished_at=None):
            assessments.begin_again(assessment, reason, game.rules)
        _prepare_opponents(competition, game)
        _note(competition, None)
        return
    given_up = abandon_finals(competition, reason)
    for assessment in competition.assessments.all():
        assessments.begin_again(assessment, reason)
    _note(competition, None)
    _move_on(competition, game, given_up)
    if days:
        _reopen(competition, actor, timezone.now() + timedelta(days=days), game)


def _reopen(competition: Competition, actor: User, deadline: datetime, game: games.Game) -> None:
    competition.status, competition.closed_at, competition.deadline = Status.OPEN, None, deadline
    competition.save(update_fields=["status", "closed_at", "deadline"])
    text = f"Entries are open again until {in_words(deadline)}."
    competition.audit(actor, "reopen", text)
    text += " Everyone may adapt their bot before the finals begin again."
    telling.tell_entrants(competition, f"{competition}: entries are open again", text, game.rules)


def _prepare_opponents(competition: Competition, game: games.Game) -> None:
    """House bots for the new rules, and a check for the reference bots that still wait for one."""
    for name, entry in house_entries(competition).items():
        if name in house.names(game):
            update_house_bot(entry.bot, game)
    unchecked = Version.objects.filter(
        bot__entry__competition=competition,
        bot__entry__role=Entry.Role.REFERENCE,
        status=Version.Status.CHECKING,
    )
    for version in unchecked:
        set_checks_aside([version.pk])
        queue.request_check(version, check_settings(competition), competition.players)


@transaction.atomic
def keep_rules(competition: Competition, actor: User) -> None:
    """Play goes on under the rules with which it began, which the game has kept installed."""
    competition.lock()
    if obstacle := choices(competition).against_going_on:
        raise Refused(obstacle)
    for pool, rules in _pools_in_play(competition).items():
        strays = Match.objects.filter(pool=pool, result__isnull=True).exclude(rules=rules)
        strays.update(rules=rules, attempt=F("attempt") + 1)
    text = f"Play goes on under the rules with which it began, not version {competition.new_rules}."
    competition.audit(actor, "keep-rules", text)
    competition.declined_rules = competition.new_rules
    _note(competition, None)
    if competition.status == Status.RUNNING:
        subject = f"{competition}: the finals go on"
        telling.tell_entrants(competition, subject, text, competition.rules)
