"""The scheduler's steps for when a game's installed rules are not those that are being played.

During an upgrade, two schedulers may have different rules, and must not undo each other's work.
So one that has older rules than a living other does nothing, and none takes the site back to
older rules unless it was itself started after the newer ones came in.
"""

import logging

from django.db import Error, transaction
from django.db.models import Q
from django.utils import timezone

import games
from arena import installed_games
from arena.competitions.models import Competition
from arena.friendlies import comparisons
from arena.friendlies.models import Comparison
from arena.lifecycle import new_rules
from arena.matches import queue
from arena.matches.models import KEPT_FOR_EVER, MAY_BE_PLAYED, Match
from arena.operations.heartbeats import live_schedulers
from arena.play import hand_games
from arena.play import models as play

STARTED_AT = timezone.now()
_log = logging.getLogger(__name__)


def follow_all() -> None:
    for game, competition in _possibly_behind():
        try:
            if _may_lead(competition, game) and new_rules.needs_following(competition, game):
                with transaction.atomic():
                    competition.lock()
                    if _may_lead(competition, game) and not competition.is_cancelled:
                        new_rules.follow(competition, game)
        except Error:
            raise
        except Exception:
            _log.exception("Competition %s cannot follow its game's rules", competition.slug)


def _possibly_behind() -> list[tuple[games.Game, Competition]]:
    newest = _games_not_newer_elsewhere()
    behind = Q(pk__in=[])
    for name, game in newest.items():
        in_line = Q(rules=game.rules, new_rules=None, finished_at=None)
        behind |= Q(game=name) & ~in_line
    return [(newest[each.game], each) for each in new_rules.still_playing().filter(behind)]


def _games_not_newer_elsewhere() -> dict[str, games.Game]:
    others = list(live_schedulers().values_list("rules", flat=True))
    return {
        name: game
        for name, game in installed_games.by_name().items()
        if all(other.get(name, 0) <= game.rules for other in others)
    }


def _may_lead(competition: Competition, game: games.Game) -> bool:
    known = max(competition.rules, competition.new_rules or 0, competition.declined_rules or 0)
    return game.rules >= known or competition.rules_noted_at < STARTED_AT


def end_stranded_play() -> None:
    """Ends what people started under rules that are gone. Competitions look after their own."""
    newest = _games_not_newer_elsewhere().values()

    def stranded(since: str) -> Q:
        either = Q(pk__in=[])
        for game in newest:
            is_older = Q(rules__lt=game.rules) | Q(**{f"{since}__lt": STARTED_AT})
            either |= Q(game=game.name) & ~Q(rules__in=installed_games.rules_of(game)) & is_older
        return either

    matches = Match.objects.filter(MAY_BE_PLAYED, stranded("created_at"))
    # Reading first spares SQLite a write lock when there is nothing to do.
    if (loose := matches.exclude(kind__in=[Match.Kind.CHECK, *KEPT_FOR_EVER])).exists():
        queue.abandon(loose, "The game's rules changed before it was played.")
    running = Comparison.objects.filter(status=Comparison.Status.RUNNING)
    for comparison in running.filter(stranded("created_at")):
        comparisons.stop(comparison, Comparison.Status.FAILED)
    unfinished = play.HandGame.objects.filter(~play.FINISHED, left=False)
    for hand_game in unfinished.filter(stranded("moved_at")):
        hand_games.leave(hand_game)
