import pytest

import games
from bots import house
from bots.forgetful import is_forgetful
from bots.submission import Submission

GAME = games.get("no-thanks")


def forgets(code, **others):
    files = {"bot.py": code} | {name.replace("_", "."): text for name, text in others.items()}
    return is_forgetful(GAME, Submission({k: v.encode() for k, v in files.items()}, "bot.py"))


@pytest.mark.parametrize("name", ["random", "starter", "guide"])
def test_plain_bots_are_known_to_forget(name):
    assert is_forgetful(GAME, house.submission(GAME, name))


@pytest.mark.parametrize(
    "code",
    [
        "seen = []",
        "seen: dict = {}",
        "PAIR = (1, [])",
        "n = 0\ndef act(view):\n    global n",
        "def act(view, seen=[]): pass",
        "def act(view, *, seen=set()): pass",
        "def act(view): act.calls = 1",
        "def act(view): act.__dict__['calls'] = 1",
        "def act(view): setattr(act, 'calls', 1)",
        "def act(view): open('notes', 'a')",
        "def act(view):\n    import numpy",
        "class Bot: pass",
        "import functools",
        "from time import time",
        "import itertools\nturns = itertools.count()",
        "import random\nMOOD = random.random()",
        "import random\ndef act(view): random.Random().random()",
        "def make(): pass\nact = make()",
        "def keep(f): pass\n@keep\ndef act(view): pass",
        "def act(:",
    ],
)
def test_any_way_to_remember_counts_as_memory(code):
    assert not forgets(code)


def test_a_bots_other_files_count_too():
    assert forgets("import helper", helper_py="LIMIT = 3")
    assert not forgets("import helper", helper_py="seen = []")
    assert not forgets("", notes_txt="")
