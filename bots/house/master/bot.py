"""Plays what its network likes best, and looks ahead where that is a close call."""

from pathlib import Path

from master import features, player, positions, search  # type: ignore[import-not-found]

network = player.Metered.load(Path(features.__file__).with_name("weights.npz"))
act = player.Player(network, positions.Positions, features, search).act
