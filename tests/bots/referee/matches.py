"""Short ways to set up a match."""

import textwrap

from bots.match import Limits, MatchSpec, Player
from bots.submission import Submission

STEADY = "def act(view): return view.legal_actions[0]"
SIMPLE = "def act(view): return 'take' if view.card - view.pot <= 10 else 'pass'"
RANDOM = "import random\ndef act(view): return random.choice(view.legal_actions)"
BURN = """
import time
def burn(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end:
        pass
"""


def bot(source, files=None, entry="bot.py"):
    """`source` may be a tuple of pieces, each indented in its own way."""
    pieces = source if isinstance(source, tuple) else (source,)
    files = {entry: "\n".join(map(textwrap.dedent, pieces)).lstrip("\n"), **(files or {})}
    encoded = {
        name: text.encode() if isinstance(text, str) else text for name, text in files.items()
    }
    return Submission(encoded, entry)


def spec(*bots, game="no-thanks", games=1, seed=b"seed", options=None, **limits):
    """A table of the given bots, filled up to three with simple ones."""
    filler = [SIMPLE if game == "no-thanks" else RANDOM] * (3 - len(bots))
    submissions = [each if isinstance(each, Submission) else bot(each) for each in [*bots, *filler]]
    players = [Player(f"bot{index}", each) for index, each in enumerate(submissions)]
    return MatchSpec(game, options or {}, players, games, seed, Limits(**limits))


def printed(report):
    return "".join(entry.text for entry in report.log if entry.kind == "print")


def faults(result):
    return [report.faults for report in result.players]
