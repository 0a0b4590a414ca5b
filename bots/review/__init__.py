"""Finds where a bot goes wrong, from the records of its games. The bot itself never runs."""

from bots.review.decisions import Played, WrongGame
from bots.review.findings import CostlyMove, Findings, Part
from bots.review.looks import Answer, Look, Looker, answer
from bots.review.reviewing import review, usual_seconds

__all__ = [
    "Answer",
    "CostlyMove",
    "Findings",
    "Look",
    "Looker",
    "Part",
    "Played",
    "WrongGame",
    "answer",
    "review",
    "usual_seconds",
]
