"""Tries the whole corpus as the current user, and lists each wrong verdict."""

import os
import sys

from bots.referee import Referee
from tests.bots.corpus.canaries import canaries
from tests.bots.corpus.escapes import ESCAPES, attempt
from tests.bots.corpus.faulty import FAULTY, verdict

with canaries() as targets, Referee() as referee:
    referee.self_test()
    wrong = [name for name, bot in ESCAPES.items() if attempt(referee, bot, targets) != "refused"]
    wrong += [name for name, bot in FAULTY.items() if verdict(referee, bot) != bot[:2]]
total = len(ESCAPES) + len(FAULTY)
print(f"{total - len(wrong)} of {total} verdicts are right as user {os.getuid()}", *wrong, sep="\n")
sys.exit(bool(wrong))
