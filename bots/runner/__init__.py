"""The program in each seat's process: it loads one bot and puts the referee's views to it.

It shares that process with the bot, which can change it at will. So nothing here is a defence:
it is here to make honest bots work and to explain their faults.
"""

from bots.runner.preloading import preload
from bots.runner.serving import serve

__all__ = ["preload", "serve"]
