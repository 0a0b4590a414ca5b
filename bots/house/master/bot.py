"""Plays what its network likes best, and looks ahead where that is a close call."""

from pathlib import Path

from master import features, positions  # type: ignore[import-not-found]  # Only in the bot.
from master.network import Network  # type: ignore[import-not-found]
from master.player import Player  # type: ignore[import-not-found]

network = Network.load(Path(features.__file__).with_name("weights.npz"))
act = Player(network, positions.Positions, features).act
