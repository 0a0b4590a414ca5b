import builtins
import gc
import pickle
import statistics
import sys
from pathlib import Path
from types import ModuleType

import pytest

import games
from bots import house, in_process
from bots.submission import Submission, SubmissionError


def load(files, entry="bot.py"):
    encoded = {n: text.encode() if isinstance(text, str) else text for n, text in files.items()}
    return in_process.load(Submission(encoded, entry))


def surroundings():
    own = {name for name in sys.modules if name.split(".")[0] in ("bot", "features", "mine")}
    return (
        Path.cwd(),
        sys.path[:],
        sys.meta_path[:],
        sys.argv[:],
        builtins.__import__,
        pickle.load,
        own,
    )


LAYOUTS = {
    "import at the top": {"bot.py": "from features import WORD\ndef act(view): return WORD"},
    "import in act": {"bot.py": "def act(view):\n import features\n return features.WORD"},
    "relative path": {"bot.py": "def act(view): return open('word.txt').read()"},
    "beside __file__": {
        "bot.py": "from pathlib import Path\n"
        "def act(view): return Path(__file__).with_name('word.txt').read_text()"
    },
    "folder without __init__": {
        "bot.py": "def act(view):\n from mine.words import WORD\n return WORD"
    },
    "added to the path": {
        "bot.py": "import sys\nsys.path.append('mine')\n"
        "def act(view):\n import words\n return words.WORD"
    },
    "in a package": {"mine/bot.py": "from .words import WORD\ndef act(view): return WORD"},
    "in a package, late": {"mine/bot.py": "def act(view):\n from .words import WORD\n return WORD"},
    "a library's name": {"bot.py": "def act(view):\n import statistics\n return statistics.WORD"},
}


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_bots_with_the_same_file_names_meet_neither_each_other_nor_the_caller(layout, monkeypatch):
    def bot(word):
        modules = dict.fromkeys(
            ["features.py", "mine/words.py", "statistics.py"], f"WORD = {word!r}"
        )
        return load({**layout, **modules, "word.txt": word}, *layout)

    first = bot("take")
    monkeypatch.setitem(sys.modules, "features", callers := ModuleType("features"))
    before = surroundings()
    second = bot("pass")

    assert [each.act(None) for each in (first, second) * 2] == ["take", "pass"] * 2
    assert surroundings() == before
    assert (sys.modules["features"], sys.modules["statistics"]) == (callers, statistics)


def test_two_loads_share_no_globals_and_each_keeps_its_own():
    files = {
        "features.py": "seen = []",
        "bot.py": "def act(view):\n from features import seen\n return len(seen)\n"
        "def game_over(view):\n import features\n features.seen.append(view)",
    }
    first, second = load(files), load(files)
    first.game_over(None)
    assert (first.act(None), second.act(None)) == (1, 0)


def test_a_bot_can_pickle_its_own_classes():
    bot = load(
        {
            "bot.py": "import pickle\nclass Plan: word = 'take'\n"
            "def act(view): return pickle.loads(pickle.dumps(Plan())).word"
        }
    )
    assert bot.act(None) == "take"


@pytest.mark.parametrize(
    ("source", "error", "words"),
    [
        ("play = 1", SubmissionError, "defines no function named act"),
        ("def act(): pass", SubmissionError, "cannot be called with just the view"),
        ("import features\n1 / 0", ZeroDivisionError, "division"),
        ("import features\ndef act(view): 1 / 0", ZeroDivisionError, "division"),
    ],
)
def test_a_broken_bot_says_why_and_leaves_nothing_changed(source, error, words):
    before = surroundings()
    with pytest.raises(error, match=words):
        load({"bot.py": source, "features.py": ""}).act(None)
    assert surroundings() == before


def test_its_files_go_when_the_bot_does():
    bot = load({"bot.py": "def act(view): return __file__"})
    file = Path(bot.act(None))
    assert file.exists()
    del bot
    gc.collect()
    assert not file.parent.exists()


def test_the_experts_of_two_games_play_side_by_side():
    tables = [games.get(name) for name in ("no-thanks", "menorah")]
    experts = [in_process.load(house.submission(game, "expert")) for game in tables]
    for game, expert in zip(tables, experts, strict=True):
        view = (state := game.start(3, None, b"deal")).view(state.seat)
        assert expert.act(view) in view.legal_actions
