"""The tables of ladders that have ended."""

from arena.competitions.models import EarlierLadder
from arena.ladders.leaderboard import Row
from arena.standings import leaderboard
from arena.submissions.models import Version


def earlier_rows(ladder: EarlierLadder) -> list[Row]:
    """The versions that were playing at its end. The caller checks `access.can_see_ladder`."""
    playing = Version.objects.filter(pk__in=ladder.versions).defer("message")
    versions = playing.select_related("bot__owner", "bot__entry__team")
    return [
        Row(entry=row.version.bot.entry, **vars(row))
        for row in leaderboard.rows(ladder.pool, versions)
    ]
