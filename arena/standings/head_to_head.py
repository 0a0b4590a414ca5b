"""How versions have done against each other."""

from collections.abc import Collection
from dataclasses import dataclass

from arena.matches.models import Pool
from arena.ratings.surprises import outlying_pairs
from arena.ratings.tally import Pair, Sums
from arena.standings.ledger import Ledger
from arena.standings.models import RunningSums
from arena.submissions.models import Version


@dataclass(frozen=True)
class Meeting:
    games: int
    share: float
    """How often it finished ahead, a tie counting half."""


@dataclass(frozen=True)
class Surprise:
    """A version that finishes ahead of an opponent far more often than their ratings predict."""

    version: Version
    opponent: Version
    games: int
    share: float
    expected: float
    standard_errors: float


def meetings(pool: Pool, versions: Collection[int]) -> dict[int, dict[int, Meeting]]:
    """By version id and opponent's id."""
    rows = RunningSums.objects.filter(pool=pool, version_id__in=versions)
    found: dict[int, dict[int, Meeting]] = {version: {} for version in versions}
    for version, data in rows.values_list("version_id", "data"):
        pairs = Sums.from_bytes(data).pairs[:, [Pair.OPPONENT, Pair.GAMES, Pair.HALF_POINTS]]
        for opponent, games, half_points in pairs.tolist():
            found[version][opponent] = Meeting(games, half_points / games / 2)
    return found


def surprises(pool: Pool) -> list[Surprise]:
    """Most striking first. Chance alone seldom puts any pair on this list."""
    pairs = outlying_pairs(Ledger(pool.pk, None).load().tally)
    ids = {version for pair in pairs for version in (pair.player, pair.opponent)}
    versions = Version.objects.select_related("bot__owner").in_bulk(ids)
    return [
        Surprise(
            versions[pair.player],
            versions[pair.opponent],
            pair.games,
            pair.share,
            pair.expected,
            pair.standard_errors,
        )
        for pair in pairs
    ]
