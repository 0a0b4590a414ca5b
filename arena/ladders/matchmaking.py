"""Keeps a short queue of ladder matches, so that each is chosen with fresh ratings."""

import math
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from arena import installed_games
from arena.competitions.models import Competition, Entry
from arena.matches import queue
from arena.matches.models import Match, Priority, Seat
from arena.matches.workers import capacity
from arena.ratings.matchmaking import MATCH_SECONDS, match_length, next_table, seconds_per_game
from arena.ratings.needs import Contender
from arena.standings.models import Rating
from arena.standings.repeats import exhausted_tables
from arena.submissions.models import Version
from bots.house import costs
from bots.seating import balanced_games

# The play that each ladder keeps queued for each slot, to last until the scheduler's next look.
_SECONDS_AHEAD = 1.0
_MOST_PER_SLOT = 6
# A newcomer's first match may have to wait for one of these to end.
_HOUSE_MATCH_SECONDS = 0.5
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
    has_people = Exists(Entry.objects.entrants().filter(competition=OuterRef("pk")))
    # By status alone, which has an index: there are few queued matches and very many others.
    rows = Match.objects.filter(status=Match.Status.QUEUED, kind=Match.Kind.LADDER)
    queued = Counter(rows.values_list("pool_id", flat=True))
    with_people = set(ladders.filter(has_people).values_list("pk", flat=True))
    for competition in ladders.select_related("ladder"):
        is_resting = time.monotonic() < _resting_until.get(competition.pk, 0)
        is_short = queued[competition.ladder_id] < slots
        if not is_resting and (competition.pk in with_people or is_short):
            fill(competition, slots * _MOST_PER_SLOT, seconds=slots * _SECONDS_AHEAD)


def fill(
    competition: Competition, most: int, rng: Random | None = None, seconds: float = math.inf
) -> list[Match]:
    """Queues up to `most` matches, until `seconds` of play are queued or the ladder is settled."""
    rng = rng or Random()
    contenders = contenders_of(competition)
    ahead = _seconds_queued(competition, contenders)
    seats, exhausted = competition.players, exhausted_tables(competition.ladder)
    drawn: list[tuple[list[Contender], int, Priority]] = []
    table = None
    while len(drawn) < most and (table := next_table(contenders, seats, rng, exhausted)):
        is_for_house = table[0].is_house
        priority = Priority.IDLE if is_for_house else Priority.BACKGROUND
        if sum(queued for level, queued in ahead.items() if level <= priority) >= seconds:
            break
        longest = _HOUSE_MATCH_SECONDS if is_for_house else MATCH_SECONDS
        games = match_length(table, balanced_games(seats), longest, contenders)
        drawn.append((table, games, priority))
        ahead[priority] += _stock(table, games)
        for player in table:
            player.pending += games
    if not drawn:
        if len(contenders) > _ALWAYS_WATCHED_BOTS and table is None:
            rest = len(contenders) * _REST_SECONDS_PER_BOT
            _resting_until[competition.pk] = time.monotonic() + rest
        return []
    versions = Version.objects.in_bulk({player.id for table, _, _ in drawn for player in table})
    with transaction.atomic():
        return [
            queue.create_match(
                Match.Kind.LADDER,
                competition.match_settings(),
                [versions[player.id] for player in table],
                games,
                pool=competition.ladder,
                priority=priority,
            )
            for table, games, priority in drawn
        ]


def _stock(table: Sequence[Contender], games: int) -> float:
    """However long a match is, it keeps only one slot busy."""
    return min(games * seconds_per_game(table), 2 * _SECONDS_AHEAD)


def _seconds_queued(competition: Competition, contenders: list[Contender]) -> dict[int, float]:
    """By priority."""
    by_id, tables = {each.id: each for each in contenders}, defaultdict(list)
    matches = competition.ladder.matches.filter(counted=False, status=Match.Status.QUEUED)
    for *match, version in matches.values_list("pk", "priority", "games", "seats__version"):
        tables[tuple(match)].append(by_id.get(version) or Contender(version, ""))
    seconds: dict[int, float] = defaultdict(float)
    for (_, priority, games), table in tables.items():
        seconds[priority] += _stock(table, games)
    return seconds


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
        contender.take_rating(estimate)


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
