"""What must hold afterwards. Each figure counts violations."""

from collections.abc import Mapping

from django.db.models import Count, F, Sum

from arena.matches.models import Match, Pool, Seat
from arena.standings.models import Rating, Scale
from arena.standings.previews import afresh
from arena.submissions.models import Version

_SAME_ELO = 0.01


def violations(accepted: Mapping[int, bytes]) -> dict[str, int]:
    """`accepted` has the source of each bot whose upload was answered with 201."""
    ready = Version.objects.filter(status="ready").values_list("bot_id", "source__data")
    kept = {bot: bytes(data) for bot, data in ready}
    finished = Match.objects.filter(status="finished")
    return {
        "Accepted uploads lost or not passed": sum(kept.get(b) != s for b, s in accepted.items()),
        "Matches stuck or given up": Match.objects.exclude(status="finished")
        .filter(cancelled=False)
        .count(),
        "Matches without their result or seats": finished.annotate(seated=Count("seats"))
        .exclude(seated=F("players"), result__isnull=False, replay__isnull=False)
        .count(),
        "Bots blamed": sum(map(bool, Seat.objects.values_list("faults", flat=True))),
        "Ratings that count a match twice, or not at all": _miscounted(),
        "Ratings that differ from a rebuild": sum(map(_unlike_rebuild, Pool.objects.all())),
    }


def _miscounted() -> int:
    seats = Seat.objects.filter(match__status="finished", match__pool__isnull=False)
    played = seats.values_list("match__pool", "version").annotate(games=Sum("match__games"))
    return len(set(played) ^ set(Rating.objects.values_list("pool", "version", "played")))


def _unlike_rebuild(pool: Pool) -> int:
    stored = {rating.version_id: rating for rating in pool.ratings.all()}
    rebuilt = afresh(Scale.objects.get_or_create(pool=pool)[0])
    return len(stored.keys() ^ rebuilt.keys()) + sum(
        abs((stored[version].elo or 0) - (rebuilt[version].elo or 0)) > _SAME_ELO
        for version in stored.keys() & rebuilt.keys()
    )
