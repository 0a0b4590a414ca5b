"""Keeps a short queue of ladder matches, so that each is chosen with fresh ratings."""

import logging
import time
from collections import Counter
from random import Random

from django.conf import settings

import games
from arena.competitions.ladder.contenders import contenders_of
from arena.competitions.models import Competition
from arena.matches import queue
from arena.matches.models import OPEN, Match
from arena.matches.workers import capacity
from arena.ratings.matchmaking import match_length, next_table
from arena.submissions.models import Version
from bots.seating import balanced_games

logger = logging.getLogger(__name__)

# For each ladder: one match being played in every slot, and enough to last until the next look.
_OPEN_PER_SLOT = 2
_SPARE = 1
# Finding a large ladder settled takes a while, so it is then left alone for a moment.
_ALWAYS_WATCHED_BOTS = 100
_REST_SECONDS_PER_BOT = 0.003
_resting_until: dict[int, float] = {}


def fill_all() -> None:
    """The scheduler's step. A second scheduler only makes the queue a little longer."""
    if not settings.ARENA_LADDER or not (slots := capacity()):
        return
    ladders = list(Competition.objects.practising().select_related("ladder"))
    # By status alone, which has an index: there are few open matches and very many others.
    rows = Match.objects.filter(status__in=OPEN, kind=Match.Kind.LADDER)
    waiting = Counter(rows.values_list("pool_id", flat=True))
    for competition in ladders:
        if time.monotonic() < _resting_until.get(competition.pk, 0):
            continue
        if (room := slots * _OPEN_PER_SLOT + _SPARE - waiting[competition.ladder_id]) > 0:
            try:
                fill(competition, room)
            except games.SetupError as error:
                # Its game's package was removed. The other ladders go on.
                logger.debug("Ladder %s cannot play: %s", competition.slug, error)


def fill(competition: Competition, most: int, rng: Random | None = None) -> list[Match]:
    """Queues up to `most` matches, and none if the ladder is settled."""
    rng = rng or Random()
    contenders = contenders_of(competition)
    matches: list[Match] = []
    while len(matches) < most and (table := next_table(contenders, competition.players, rng)):
        length = match_length(table, balanced_games(competition.players))
        versions = Version.objects.in_bulk([player.id for player in table])
        seats = [versions[player.id] for player in table]
        matches.append(
            queue.create_match(
                Match.Kind.LADDER, competition.rules(), seats, length, pool=competition.ladder
            )
        )
        for player in table:
            player.pending += length
    if not matches and len(contenders) > _ALWAYS_WATCHED_BOTS:
        _resting_until[competition.pk] = time.monotonic() + len(contenders) * _REST_SECONDS_PER_BOT
    return matches
