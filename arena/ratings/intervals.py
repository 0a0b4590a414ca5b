"""Standard errors of fitted strengths, in logits, by the sandwich formula."""

import numpy as np
from numpy.typing import NDArray

from arena.ratings.dispersion import dispersions
from arena.ratings.elo import Floats, Integers
from arena.ratings.network import Network
from arena.ratings.strengths import PRIOR

# The exact formula inverts a matrix. Versions beyond this many are taken as known.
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
    exact = by_importance[~pinned[by_importance]][:MOST_EXACT]
    bread, meat = _matrix(network, weights, exact), _matrix(network, noise, exact)
    meat -= PRIOR / network.size
    if pinned.any():
        # Without the pins' help, the prior says nothing about where the field's mean lies.
        bread -= PRIOR / network.size
    inverse = np.linalg.inv(bread)
    variances[exact] = np.einsum("ij,ij->i", inverse @ meat, inverse)
    variances[pinned] = 0
    return np.sqrt(np.maximum(variances, 0)), against_neighbours


def _matrix(network: Network, weights: Floats, nodes: Integers) -> Floats:
    """The given rows and columns of the network's Laplacian, with the prior on the diagonal."""
    places = np.full(network.size, -1)
    places[nodes] = np.arange(len(nodes))
    rows, columns = places[network.first], places[network.second]
    inside = (rows >= 0) & (columns >= 0)
    links = np.zeros((len(nodes), len(nodes)))
    links[rows[inside], columns[inside]] = weights[inside]
    return np.diag(network.degrees(weights)[nodes] + PRIOR) - links - links.T
