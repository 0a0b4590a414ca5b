"""Elo fitted to all results at once."""

from collections.abc import Collection, Mapping

import numpy as np

from arena.ratings.elo import CENTRE, ELO_PER_LOGIT, Z_95, Estimate
from arena.ratings.intervals import standard_errors
from arena.ratings.network import Network
from arena.ratings.strengths import around_mean, most_likely
from arena.ratings.tally import Tally, Total


def fit(
    tally: Tally, anchors: Mapping[int, float] | None = None, *, playing: Collection[int] = ()
) -> dict[int, Estimate]:
    """Each player's rating. Anchors keep the Elo given to them; without any the mean is 1500.

    In a very large field, the `playing` ones are first to get exact intervals.
    """
    if not tally.players:
        return {}
    network = Network(tally)
    anchors = {player: elo for player, elo in (anchors or {}).items() if player in tally.players}
    pinned = np.isin(network.players, list(anchors))
    if anchors:
        middle = sum(anchors.values()) / len(anchors)
        start = np.array([anchors.get(player, middle) - middle for player in network.players])
        strengths = most_likely(network, start / ELO_PER_LOGIT, pinned)
    else:
        middle, strengths = CENTRE, around_mean(network)
    on_scale, against_neighbours = standard_errors(
        network, strengths, pinned, np.isin(network.players, list(playing))
    )
    elos, margins = middle + ELO_PER_LOGIT * strengths, Z_95 * ELO_PER_LOGIT * on_scale
    # Rounding hides the last bits, which depend on how the players happen to be numbered.
    columns = np.round(
        [elos, elos - margins, elos + margins, ELO_PER_LOGIT * against_neighbours], 2
    )
    return {
        player: Estimate(elo, low, high, int(games), error)
        for player, games, (elo, low, high, error) in zip(
            network.players, network.totals[Total.GAMES], columns.T.tolist(), strict=True
        )
    }
