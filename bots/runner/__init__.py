"""The program in each seat's process: it loads one bot and puts the referee's views to it.

It shares that process with the bot, which can change it at will. So nothing here is a defence:
it is here to make honest bots work and to explain their faults.
"""

from pathlib import Path

from bots.runner import preloading, serving
from sandbox.contracts import Channel
from sandbox.host import Mode

_readable: list[Path] = []


def preload(mode: Mode, extras: str = "") -> list[Path]:
    _readable[:] = preloading.preload(mode, extras)
    return _readable


def serve(channel: Channel) -> None:
    serving.serve(channel, _readable)
