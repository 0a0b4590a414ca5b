"""Standard errors of fitted strengths, in logits, by the sandwich formula."""

import numpy as np
from numpy.typing import NDArray

from arena.ratings.dispersion import dispersions
from arena.ratings.elo import Floats, Integers
from arena.ratings.network import Network
from arena.ratings.strengths import PRIOR

# The exact formula inverts a matrix. Versions beyond this many share one row of it.
MOST_EXACT = 1200


def standard_errors(
    network: Network, strengths: Floats, pinned: NDArray[np.bool_], playing: NDArray[np.bool_]
) -> tuple[Floats, Floats]:
    """By player, the error on the scale and the error against its neighbours.

    The scale is that of the pinned players, or of the field's mean if there are none.
    """
    chances = network.chances(strengths)
    weights = network.games * chances * (1 - chances)
    dispersion = dispersions(network, chances)
    noise = weights * (dispersion[network.first] + dispersion[network.second]) / 2

    information = network.degrees(weights) + PRIOR
    variances = (network.degrees(noise) + PRIOR) / information**2
    against_neighbours = np.sqrt(variances * (1 - 1 / max(network.size, 2)))

    by_importance = np.lexsort((-information, ~playing))
    free = by_importance[~pinned[by_importance]]
    rows = np.full(network.size, -1)
    rows[free] = np.minimum(np.arange(len(free)), MOST_EXACT)
    members = np.bincount(rows[free])
    prior = PRIOR * (np.diag(members) - np.outer(members, members) / network.size)
    # Without pins the whole field could slide. Holding it still changes no distance from its mean.
    holding = prior if pinned.any() else PRIOR * np.diag(members)
    inverse = np.linalg.inv(_laplacian(network, weights, rows) + holding)
    by_row = np.einsum("ij,ij->i", inverse @ (_laplacian(network, noise, rows) + prior), inverse)

    on_scale = np.zeros(network.size)
    on_scale[free] = np.maximum(by_row[rows[free]], 0)
    on_scale[free[MOST_EXACT:]] += variances[free[MOST_EXACT:]]
    return np.sqrt(on_scale), against_neighbours


def _laplacian(network: Network, weights: Floats, rows: Integers) -> Floats:
    """`rows` gives each player's row, or -1 for none."""
    size = rows.max() + 2
    cells = (rows[network.first] + 1) * size + rows[network.second] + 1
    links = np.bincount(cells, weights, size**2).reshape(size, size)
    links = links + links.T
    matrix: Floats = np.diag(links.sum(axis=1)) - links
    return matrix[1:, 1:]
