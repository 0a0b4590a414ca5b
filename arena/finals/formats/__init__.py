"""Draws and standings of the four formats, as plain functions.

Nothing here loads Django or reads a clock, so `arena verify` repeats what the site decided.
A finalist is named by its seeding, from 1, and the house's filler by 0.
"""

from arena.finals.formats.base import Format
from arena.finals.formats.even import LadderFinals, RoundRobin
from arena.finals.formats.history import FILLER, Draw, Fixture, History, Plan
from arena.finals.formats.knockout import Knockout
from arena.finals.formats.placings import Placing
from arena.finals.formats.swiss import Swiss

__all__ = ["FILLER", "FORMATS", "Draw", "Fixture", "Format", "History", "Placing", "Plan", "load"]

FORMATS: dict[str, type[Format]] = {
    "ladder": LadderFinals,
    "round-robin": RoundRobin,
    "swiss": Swiss,
    "knockout": Knockout,
}


def load(plan: Plan, seed: bytes) -> Format:
    return FORMATS[plan.format](plan, seed)
