"""The rules of the games, and the interface through which a package adds another.

Rules are pure: no clock and no I/O, and all chance comes from a `Dealer`.
"""

from games.dealing import Dealer, RandomSource, SeededDealer, shuffled
from games.errors import IllegalAction, RulesNotInstalled, SetupError
from games.game import Game
from games.options import Choice, Flag, Integer, IntegerSet, Option, Options
from games.registry import available, get
from games.state import State, normalise, rank
from games.view import SEALED, Move, View

__all__ = [
    "SEALED",
    "Choice",
    "Dealer",
    "Flag",
    "Game",
    "IllegalAction",
    "Integer",
    "IntegerSet",
    "Move",
    "Option",
    "Options",
    "RandomSource",
    "RulesNotInstalled",
    "SeededDealer",
    "SetupError",
    "State",
    "View",
    "available",
    "get",
    "normalise",
    "rank",
    "shuffled",
]
