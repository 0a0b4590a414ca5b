from arena.matches.models import Match
from arena.matches.queue import create_match


def spend_little(monkeypatch):
    monkeypatch.setattr("arena.reviews.judging.MOST_SECONDS", 0.2)


def queue_match(version, games=2, rivals=("guide", "starter"), kind=Match.Kind.LADDER, **fields):
    """The version is at position 0."""
    competition = version.bot.entry.competition
    pool = competition.ladder if kind == Match.Kind.LADDER else None
    house = competition.entries.filter(bot__is_house=True)
    seats = [house.get(bot__name=r).bot.playing if isinstance(r, str) else r for r in rivals]
    settings = competition.match_settings()
    return create_match(kind, settings, [version, *seats], games, pool=pool, **fields)
