"""Ratings and statistics. Whoever uses these tags has checked that the reader may see the pool."""

from collections.abc import Sequence
from typing import Any

from django import template
from django.db.models import F
from django.utils.html import format_html

from arena.ladders.forecast import forecast_for
from arena.matches.models import Pool
from arena.ratings.needs import MATCHES_TO_BENCH
from arena.standings.head_to_head import Meeting, meetings
from arena.standings.leaderboard import RatingRow
from arena.standings.models import Rating
from arena.standings.worst_games import latest_failure, worst_games
from arena.submissions.models import Version
from arena.web.standings import rating_chart
from bots.explanations import explain

register = template.Library()
register.simple_tag(forecast_for)

_OPPONENTS_SHOWN = 10


@register.simple_tag
def rating_interval(rated: RatingRow | Rating | None) -> str:
    if not rated or rated.elo is None or rated.low is None or rated.high is None:
        return "–"
    elo = f"{rated.elo:.0f}"
    if rated.low == rated.high:
        hint = "Fixed: all other ratings are measured from it"
        return format_html('{} <small class="muted" title="{}">fixed</small>', elo, hint)
    margin = max(rated.high - rated.elo, rated.elo - rated.low)
    return format_html('{} <small class="muted">±{}</small>', elo, f"{margin:.0f}")


@register.simple_tag
def benched_bots(ladder: Pool) -> set[int]:
    benched = ladder.ratings.filter(faulty_matches__gte=MATCHES_TO_BENCH)
    playing = benched.filter(version__bot__playing=F("version"), version__bot__retired_at=None)
    return set(playing.values_list("version__bot", flat=True))


@register.inclusion_tag("standings/bench_notice.html")
def bench_notice(pool: Pool, version: Version) -> dict[str, Any]:
    """For those who may read the bot's logs, even if the ladder is hidden from them."""
    rating = pool.ratings.filter(version=version).first()
    if not rating or not rating.benched:
        return {}
    failure = latest_failure(pool, version)
    return {"version": version, "matches": MATCHES_TO_BENCH, "reason": failure and explain(failure)}


@register.inclusion_tag("standings/version_report.html")
def version_report(
    pool: Pool, version: Version, reads_logs: bool, alone: bool = False
) -> dict[str, Any]:
    """Its chart shows the bot's other versions too, unless it is `alone`."""
    if (rating := pool.ratings.filter(version=version).first()) is None:
        return {}
    met = meetings(pool, [version.pk])[version.pk]
    most_met = sorted(met, key=lambda opponent: -met[opponent].games)[:_OPPONENTS_SHOWN]
    opponents = pool.ratings.filter(version_id__in=most_met).select_related("version__bot__owner")
    versions = version.bot.versions.all()
    return {
        "version": version,
        "reads_logs": reads_logs,
        "rating": rating,
        "cpu_ms": 1000 * rating.cpu_per_game,
        "faults": sum(rating.faults.values()),
        "chart": rating_chart(pool, versions.filter(pk=version.pk) if alone else versions),
        "opponents": [(each, met[each.version_id]) for each in opponents.order_by("-elo")],
        "opponents_met": len(met),
        "worst_games": worst_games(pool, version),
    }


@register.inclusion_tag("standings/head_to_head.html")
def head_to_head(pool: Pool, rows: Sequence[RatingRow]) -> dict[str, Any]:
    versions = [row.version.pk for row in rows]
    met = meetings(pool, versions)
    return {"table": [(row, [met[row.version.pk].get(pk) for pk in versions]) for row in rows]}


@register.filter
def shade(meeting: Meeting) -> str:
    """The class that tints a cell by how one-sided its record is."""
    lead = meeting.share - 0.5
    if abs(lead) < 0.03:
        return "level"
    return ("far " if abs(lead) > 0.15 else "") + ("ahead" if lead > 0 else "behind")
