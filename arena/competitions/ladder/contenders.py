"""A ladder's playing versions, as the matchmaker sees them."""

from collections import Counter

from django.utils import timezone

from arena.competitions.models import Competition, Entry
from arena.matches.models import Match, Seat
from arena.ratings.needs import Contender
from arena.standings.models import Rating

# Until a version has played, if its check measured nothing, as with house bots.
_GUESSED_CPU_SECONDS = 0.01


def contenders_of(competition: Competition) -> list[Contender]:
    """All but the benched."""
    # Read before the ratings, so that a match counted meanwhile is seen twice rather than never.
    pending = _pending_games(competition)
    playing = competition.entries.playing()
    ratings = {
        rating.version_id: rating
        for rating in competition.ladder.ratings.filter(version__in=playing.values("bot__playing"))
    }
    contenders = []
    for entry in (
        playing.select_related("bot__playing").defer("bot__playing__message").order_by("pk")
    ):
        if (version := entry.bot.playing) is None:
            continue
        contender = Contender(
            version.pk,
            entry.entrant,
            pending=pending[version.pk],
            cpu_per_game=version.cpu_per_game or _GUESSED_CPU_SECONDS,
            is_house=entry.role == Entry.Role.HOUSE,
        )
        if rating := ratings.get(version.pk):
            if rating.benched:
                continue
            _add_rating(contender, rating)
        contenders.append(contender)
    return contenders


def _add_rating(contender: Contender, rating: Rating) -> None:
    contender.pending += rating.played - rating.games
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
    for version, games, status in rows:
        if status != Match.Status.FAILED:
            pending[version] += games
    return pending
