"""Keeps a short queue of ladder matches, so that each is chosen with fresh ratings."""

import time
from collections import Counter
from random import Random

from django.conf import settings
from django.utils import timezone

from arena import installed_games
from arena.competitions.models import Competition, Entry
from arena.matches import queue
from arena.matches.models import OPEN, Match, Seat
from arena.matches.workers import capacity
from arena.ratings.matchmaking import match_length, next_table
from arena.ratings.needs import Contender, needs
from arena.standings.models import Rating
from arena.standings.repeats import exhausted_tables
from arena.submissions.models import Version
from bots.house import costs
from bots.seating import balanced_games

# For each ladder: one match being played in every slot, and enough to last until the next look.
_OPEN_PER_SLOT = 2
_SPARE = 1
# Finding a large ladder settled takes a while, so it is then left alone for a moment.
_ALWAYS_WATCHED_BOTS = 100
_REST_SECONDS_PER_BOT = 0.003
_resting_until: dict[int, float] = {}

# Until a version has played, if its check measured nothing, as with house bots.
_GUESSED_CPU_SECONDS = 0.01


def fill_all() -> None:
    """The scheduler's step. A second scheduler only makes the queue a little longer."""
    if not settings.ARENA_LADDER or not (slots := capacity()):
        return
    ladders = Competition.objects.practising().filter(installed_games.playable())
    # By status alone, which has an index: there are few open matches and very many others.
    rows = Match.objects.filter(status__in=OPEN, kind=Match.Kind.LADDER)
    waiting = Counter(rows.values_list("pool_id", flat=True))
    for competition in ladders.select_related("ladder"):
        if time.monotonic() < _resting_until.get(competition.pk, 0):
            continue
        if (room := slots * _OPEN_PER_SLOT + _SPARE - waiting[competition.ladder_id]) > 0:
            fill(competition, room)


def fill(competition: Competition, most: int, rng: Random | None = None) -> list[Match]:
    """Queues up to `most` matches, and none if the ladder is settled."""
    rng = rng or Random()
    contenders = contenders_of(competition)
    matches: list[Match] = []
    seats, exhausted = competition.players, exhausted_tables(competition.ladder)
    has_slow_house_bot = any(each.is_slow_house_bot for each in contenders)
    others_wait = has_slow_house_bot and _people_wait_elsewhere(competition)
    while len(matches) < most:
        weights = needs(contenders, others_wait=others_wait)
        if not (table := next_table(contenders, seats, rng, exhausted, weights)):
            break
        length = match_length(table, balanced_games(seats))
        versions = Version.objects.in_bulk([player.id for player in table])
        matches.append(
            queue.create_match(
                Match.Kind.LADDER,
                competition.match_settings(),
                [versions[player.id] for player in table],
                length,
                pool=competition.ladder,
            )
        )
        for player in table:
            player.pending += length
    if not matches and len(contenders) > _ALWAYS_WATCHED_BOTS:
        _resting_until[competition.pk] = time.monotonic() + len(contenders) * _REST_SECONDS_PER_BOT
    return matches


def _people_wait_elsewhere(competition: Competition) -> bool:
    seats = Seat.objects.filter(match__status__in=OPEN, version__bot__is_house=False)
    return seats.exclude(match__pool=competition.ladder_id).exists()


def contenders_of(competition: Competition) -> list[Contender]:
    """All but the benched."""
    # Read before the ratings, so that a match counted meanwhile is seen twice rather than never.
    pending = _pending_games(competition)
    # One that is being checked again may no longer work.
    playing = competition.entries.playing().filter(bot__playing__recheck=None)
    ratings = {
        rating.version_id: rating
        for rating in competition.ladder.ratings.filter(version__in=playing.values("bot__playing"))
    }
    contenders, game = [], installed_games.find(competition.game)
    for entry in (
        playing.select_related("bot__playing").defer("bot__playing__message").order_by("pk")
    ):
        if (version := entry.bot.playing) is None:
            continue
        is_house = entry.role == Entry.Role.HOUSE
        is_slow = is_house and game is not None and costs.is_slow(game, entry.bot.name)
        guess = costs.SLOW_CPU_PER_GAME if is_slow else _GUESSED_CPU_SECONDS
        contender = Contender(
            version.pk,
            entry.entrant,
            pending=pending[version.pk],
            cpu_per_game=version.cpu_per_game or guess,
            is_house=is_house,
            is_slow_house_bot=is_slow,
        )
        if rating := ratings.get(version.pk):
            if rating.benched:
                continue
            _add_rating(contender, rating)
        contenders.append(contender)
    return contenders


def _add_rating(contender: Contender, rating: Rating) -> None:
    contender.pending += rating.played - rating.repeats - rating.games
    contender.cpu_per_game = rating.cpu_per_game
    contender.waited = (timezone.now() - rating.last_played_at).total_seconds()
    contender.is_anchor = rating.anchor is not None
    if estimate := rating.estimate:
        contender.elo, contender.error, contender.games = (
            estimate.elo,
            estimate.error,
            estimate.games,
        )


def _pending_games(competition: Competition) -> Counter[int | None]:
    matches = competition.ladder.matches.filter(counted=False, cancelled=False)
    rows = Seat.objects.filter(match__in=matches).values_list(
        "version", "match__games", "match__status"
    )
    pending: Counter[int | None] = Counter()
    for version, count, status in rows:
        if status != Match.Status.FAILED:
            pending[version] += count
    return pending
