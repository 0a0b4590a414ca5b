"""Plays matches between bots, each in a process of its own.

with Referee() as referee:
    result = referee.play(spec)
"""

from bots.match import MatchStopped, Resumed
from bots.referee.referee import Referee

__all__ = ["MatchStopped", "Referee", "Resumed"]
