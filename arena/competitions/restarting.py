"""Starting a ladder afresh: by choice, or because what is played has changed.

Results can be added up only while all their games are the same game. So the old ladder keeps its
pool, and whatever is still played in it never reaches the new one.
"""

from typing import Any

from django.db import transaction
from django.utils import timezone

import games
from arena.accounts.models import User
from arena.competitions import telling
from arena.competitions.house_bots import replace_house_bots
from arena.competitions.models import Competition, EarlierLadder
from arena.competitions.rechecks import recheck_entries
from arena.errors import Refused
from arena.matches import queue
from arena.matches.models import Pool
from arena.standings.update import set_k_factor

_AFRESH = "The ladder starts afresh, and its old table is kept."


@transaction.atomic
def restart_ladder(competition: Competition, actor: User, meant: int | None = None) -> None:
    """`meant` is the number of the ladder that the organiser takes to be playing."""
    competition.lock()
    if competition.status != Competition.Status.OPEN:
        raise Refused(
            f"The ladder cannot be restarted, because {competition} is {competition.status}."
        )
    if competition.phase == "closed":
        raise Refused("The ladder has stopped playing, so a new one would stay empty.")
    if meant not in (None, ladder_number(competition)):
        raise Refused("The ladder has been restarted meanwhile. Nothing more was done.")
    if not competition.ladder.matches.filter(result__isnull=False).exists():
        raise Refused("The ladder has no results yet, so there is nothing to restart.")
    reason = "The organisers restarted the ladder."
    begin_new_ladder(competition, reason)
    competition.announcements.create(author=actor, text=f"{reason} Its old table is kept.")
    competition.audit(actor, "restart-ladder", f"Ladder {ladder_number(competition)} begins")


def ladder_number(competition: Competition) -> int:
    return competition.earlier_ladders.count() + 1


def begin_new_ladder(
    competition: Competition, reason: str, finals: Pool | None = None
) -> EarlierLadder:
    """The caller holds the lock, and has not yet changed what is played."""
    queue.abandon(competition.ladder.matches.all(), reason)
    ended = competition.earlier_ladders.create(
        number=ladder_number(competition),
        pool=competition.ladder,
        finals=finals,
        rules=competition.rules,
        players=competition.players,
        options=competition.options,
        versions=list(competition.entries.playing().values_list("bot__playing", flat=True)),
        reason=reason,
    )
    competition.ladder = Pool.objects.create(paused=competition.paused)
    competition.save(update_fields=["ladder"])
    set_k_factor(competition.ladder, competition.k_factor)
    return ended


def rules_changed(game: games.Game, old: int) -> str:
    return f"The rules of {game.title} changed from version {old} to version {game.rules}."


def play_from_now_on(competition: Competition, reason: str, **changes: Any) -> None:
    """Sets `rules`, `players` or `options`, on a ladder that `begin_new_ladder` has just begun."""
    has_new_rules = changes.get("rules", competition.rules) != competition.rules
    if has_new_rules:
        changes |= {"new_rules": None, "declined_rules": None, "alert": ""}
        changes |= {"rules_noted_at": timezone.now()}
    for name, value in changes.items():
        setattr(competition, name, value)
    competition.save(update_fields=changes)
    if has_new_rules:
        replace_house_bots(competition)
    recheck_entries(competition)
    if competition.members.exclude(user=None).exists():
        text = (
            f"{reason} {_AFRESH} Every bot is checked again: if yours no longer passes, its page "
            "says why, and how long you have to mend it."
        )
        subject = f"{competition}: the game has changed"
        telling.tell_entrants(competition, subject, text, competition.rules)
