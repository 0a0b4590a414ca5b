"""A pool's results as a file, from which `arena rate` gets the same ratings."""

from collections.abc import Iterator

import msgspec
import numpy as np

from arena.matches.models import Pool
from arena.matches.stored import FAULT_KINDS
from arena.standings import played
from arena.standings.fitting import anchors_among
from arena.standings.ledger import unpardoned
from arena.standings.models import Scale
from arena.submissions.models import Version
from bots.match import unique_labels


def lines(pool: Pool) -> Iterator[bytes]:
    """A line of JSON for each rated game, listed by seat. They reveal no deal and no move."""
    scale = Scale.objects.filter(pool=pool).first() or Scale()
    # In this order, every counted match's versions have their labels.
    match_ids = played.in_order(played.counted_in(pool))
    labels = _labels(pool)
    for match in unpardoned(played.read(match_ids, scale.excluded), scale.pardoned_until):
        yield from _games(match, labels)


def anchors(pool: Pool) -> dict[str, float]:
    """What to give to `arena rate --anchor`."""
    ratings = list(pool.ratings.exclude(anchor=None).select_related("version__bot__owner"))
    pinned = anchors_among(ratings)
    return {
        each.version.label: pinned[each.version_id] for each in ratings if each.version_id in pinned
    }


def _labels(pool: Pool) -> dict[int, str]:
    versions = Version.objects.filter(ratings__pool=pool).select_related("bot__owner")
    return {version.pk: version.label for version in versions}


def _games(match: played.Played, labels: dict[int, str]) -> Iterator[bytes]:
    rated, outcomes = match.rated(), match.outcomes
    names = unique_labels(labels[version] for version in rated.players)
    seatings = np.argsort(outcomes.seats, axis=1)
    scores, ranks, faults = (
        np.take_along_axis(column, seatings, axis=1).tolist()
        for column in (outcomes.scores, outcomes.ranks, outcomes.faults)
    )
    for game, (seating, deal) in enumerate(
        zip(seatings.tolist(), rated.deals.tolist(), strict=True)
    ):
        line = {
            "match": match.match,
            "deal": deal,
            "bots": [names[position] for position in seating],
            "scores": [int(score) if score.is_integer() else score for score in scores[game]],
            "ranks": ranks[game],
            "faults": [
                {"seat": seat, "kind": FAULT_KINDS[code - 1]}
                for seat, code in enumerate(faults[game])
                if code
            ],
        }
        if rated.fingerprints:
            line["opening"], _, line["moves"] = rated.fingerprints[game]
        yield msgspec.json.encode(line) + b"\n"
