"""The advice fits the cause."""

import re
import textwrap
from pathlib import Path

import pytest

import bots
from bots.explanations import explain
from bots.match import Limits
from bots.referee.failures import describe
from sandbox import Stopped
from tests.bots.referee.matches import bot, faults, spec
from tests.bots.runner.uploads import ACT, lines_printed, refusal


def remedy(referee, files):
    return refusal(referee, files).splitlines()[1]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (r"open('data\\new.txt')", "a backslash does not separate"),
        (r"open('data\new.txt')", "begins an escape"),
        (r"pathlib.Path(__file__).parent.joinpath('data\\new.txt').read_text()", "forward"),
        (r"numpy.loadtxt('.\\data\\new.txt')", "forward slashes"),
        ("open('Data/New.TXT')", "upper and lower case"),
        (r"open(r'C:\Users\me\bot\data\new.txt')", "your own computer"),
        ("open('/content/drive/MyDrive/new.txt')", "Colab"),
        ("open('mine/data/new.txt')", "Paths start from"),
        ("open('new.txt')", "Paths start from"),
        ("open('data/new')", "If that is another file"),
    ],
)
def test_a_path_that_nearly_matches_is_named(confined, code, words):
    files = {"mine/bot.py": f"import numpy, pathlib\n{code}", "mine/data/new.txt": "1"}
    advice = remedy(confined, files)
    assert 'open it as "data/new.txt"' in advice
    assert words in advice


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"src/bot.py": "open('../data/w.txt')", "data/w.txt": ""}, "data/w.txt was left out"),
        ({"bot.py": "open('w.txt')", "table.csv": ""}, "This one has table.csv"),
        ({"bot.py": "open('.env')", ".env": ""}, "begin with a dot"),
        ({"bot.py": "import os\nos.listdir('Data')", "data/w.txt": ""}, 'open it as "data"'),
        (r"open('C:\Users\me\w.txt')", "forward slashes"),
        ({"bot.py": "import Helper", "helper.py": ""}, "import it as helper"),
        ({"bot.py": "import helper", "lib/helper.py": ""}, "Import it as lib.helper"),
        ({"a/bot.py": "import helper", "b/helper.py": ""}, "b/helper was left out"),
        ("from .helper import x", "upload a zip"),
        ({"main.py": "# Calls act.", "agent.py": ACT}, "act is defined in agent.py"),
        ({"main.py": "from agent import act\ninput()", "agent.py": ACT}, "only tries out agent.py"),
        ({"bot.py": "import quick", "quick.cp311-win_amd64.pyd": ""}, "is compiled code"),
        ("import winreg", "Only Windows"),
        ("import turtle", "no screen"),
        ("def f(): f()\nf()", "recursion that goes too deep"),
        ("!pip install numpy", "cannot install packages"),
        ("%matplotlib inline", "notebook command"),
        ("%%writefile bot.py", "notebook command"),
        ("if True:\n    !ls", "notebook command"),
        ("names = !ls", "notebook command"),
        ("pip install numpy", "shell or notebook command"),
        ("get_ipython().system('ls')", "notebook command"),
        ("display(1)", "notebook command"),
        ("from google.colab import drive", "only in a Colab notebook"),
        ("import os\nos.system('pip install numpy')", "cannot install packages"),
        ("x = 5 %\n", "Correct that line"),
    ],
)
def test_the_remedy_names_the_cause(referee, files, words):
    assert words.lower() in remedy(referee, files).lower()


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("logging.basicConfig(filename='bot.log')", "logging with no file"),
        ("logging.handlers.RotatingFileHandler('logs/bot.log')", "logging with no file"),
        ("open('moves.txt', 'a')", "Use print()"),
        ("open('/content/moves.txt', mode='w')", "Use print()"),
        ("numpy.save('out/q.npy', [1])", "trains and saves"),
        ("os.makedirs('out')", "Use print()"),
        ("tempfile.TemporaryFile()", "Use print()"),
    ],
)
def test_a_write_is_told_from_a_missing_file(confined, code, words):
    assert words in remedy(confined, f"import logging.handlers, numpy, os, tempfile\n{code}")


def test_logging_with_no_file_reaches_the_log(referee):
    source = "import logging\nlogging.basicConfig(level='INFO')\nlogging.info('hello')" + ACT
    assert lines_printed(referee, source) == ["INFO:root:hello"]


RINGING = """
    import signal, time
    def ring(number, frame):
        raise TimeoutError("too long")
    before = signal.signal(signal.SIGALRM, ring)
    assert signal.getsignal(signal.SIGALRM) is ring and before == signal.SIG_DFL
"""
SLOW = "import time\ndef act(view): time.sleep(0.004); return 'pass'"


def test_what_a_handler_raises_between_turns_is_shown(any_referee):
    source = "def act(view): signal.setitimer(signal.ITIMER_REAL, 0.002); return 'pass'"
    failure = any_referee.play(spec(bot((RINGING, source)), SLOW)).players[0].failure
    assert (failure.exception, failure.line) == ("TimeoutError", 3)
    assert "Cancel the timer" in explain(failure)


def test_the_check_waits_for_a_short_timer_that_is_left_running(referee):
    source = "def act(v): signal.setitimer(signal.ITIMER_REAL, 0.04); return v.legal_actions[0]"
    assert "Cancel the timer" in remedy(referee, textwrap.dedent(RINGING) + source)


def test_a_handler_still_ends_a_search_in_the_bots_turn(referee):
    source = """
        def act(view):
            try:
                signal.setitimer(signal.ITIMER_REAL, 0.001)
                time.sleep(5)
            except TimeoutError:
                return "take"
    """
    assert faults(referee.play(spec(bot((RINGING, source)))))[0] == {}


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (
            "sys.setrecursionlimit(10**7)\nf = functools.cache(lambda n: n and f(n - 1))\nf(10**6)",
            "recursion",
        ),
        ("signal.setitimer(signal.ITIMER_REAL, 0.001); signal.pause()", "no handler was set"),
        ("os._exit(3)", "Remove any exit()"),
    ],
)
def test_a_death_is_told_from_an_exit(referee, code, words):
    assert words in remedy(referee, f"import functools, os, signal, sys\n{code}")


def test_a_stack_overflow_on_windows_mentions_recursion():
    failure = describe(Stopped("exit"), "load", 0xC00000FD, bot(""), Limits())
    assert re.search("stack overflow.*\n.*recursion", explain(failure))


def test_no_advice_sends_its_reader_to_a_terminal():
    folder = Path(bots.__file__).parent
    files = [
        folder / "explanations.py",
        *folder.glob("remedies/*.py"),
        *folder.glob("submission/*.py"),
    ]
    assert [file.name for file in files if re.search(r"\barena [a-z]", file.read_text())] == []
