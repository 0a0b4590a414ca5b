"""What an honest author may expect, in every mode."""

import io
import platform

import numpy
import pytest

from tests.bots.referee.matches import STEADY, bot, printed, spec


def run(referee, submission):
    report = referee.play(spec(submission, time_ms=5000)).players[0]
    assert report.failure is None, report.failure
    return printed(report).splitlines()


def test_late_imports_from_the_standard_library_numpy_and_games(any_referee):
    source = """
        def game_over(view):
            import bz2, csv, datetime, decimal, fractions, gzip, hashlib, lzma, pprint, sqlite3
            import unicodedata, uuid, xml.etree.ElementTree, games.menorah, numpy.fft, numpy.ma
            import numpy as np
            print(fractions.Fraction(2, 4), decimal.Decimal(1) / 8, unicodedata.name("é")[:5])
            print(lzma.decompress(lzma.compress(b"x")), hashlib.md5(b"").hexdigest()[:4])
            database = sqlite3.connect(":memory:")
            print(database.execute("select 1 + 1").fetchone(), uuid.uuid4().version)
            print(datetime.datetime.strptime("2020", "%Y").year, "é".encode("cp1252"))
            print(np.linalg.solve(np.eye(300) * 2, np.ones(300)).sum(), np.median([1, 2, 3]))
            print(np.polyfit([0, 1], [1, 3], 1).round(), np.unique([2, 1]), end=" ")
            print(np.fft.rfft([1, 1]).real)
    """
    assert run(any_referee, bot((source, STEADY))) == [
        "1/2 0.125 LATIN",
        "b'x' d41d",
        "(2,) 4",
        r"2020 b'\xe9'",
        "150.0 2.0",
        "[2. 1.] [1 2] [2. 0.]",
    ]


def test_own_modules_and_data_files(any_referee):
    weights, arrays = io.BytesIO(), io.BytesIO()
    numpy.save(weights, numpy.arange(3))
    numpy.savez_compressed(arrays, a=numpy.arange(2))
    source = """
        from __future__ import annotations
        import dataclasses, glob, json, os, pathlib, pickle, sys
        import numpy as np
        import helper, loose.part
        from pack import VALUE
        sys.path.append(os.path.join(os.path.dirname(__file__), "lib"))
        import extra
        @dataclasses.dataclass
        class Plan:
            depth: int = 1
        here = pathlib.Path(__file__).resolve().parent
        plan = pickle.loads(pickle.dumps(Plan()))
        print(helper.VALUE, VALUE, loose.part.VALUE, extra.VALUE, plan)
        print(json.load(open("data/é.json")), (here / "data" / "é.json").read_text())
        print(np.load("data/w.npy"), np.load(here / "data/z.npz")["a"], np.loadtxt("data/t.csv"))
        print(len(glob.glob("data/*.np?")), len(list(here.rglob("*.py"))))
        print(os.path.exists("nothing"), os.path.isdir("data"), os.path.getsize("data/t.csv"))
        print("unseen", file=open(os.devnull, "w"))
        if __name__ == "__main__":
            print("run as a script")
    """
    files = {
        "helper.py": "VALUE = 1",
        "pack/__init__.py": "from .inner import VALUE",
        "pack/inner.py": "VALUE = 2",
        "loose/part.py": "VALUE = 3",
        "lib/extra.py": "VALUE = 4",
        "data/é.json": '["é"]',
        "data/w.npy": weights.getvalue(),
        "data/z.npz": arrays.getvalue(),
        "data/t.csv": "1 2",
    }
    assert run(any_referee, bot((source, STEADY), files)) == [
        "1 2 3 4 Plan(depth=1)",
        """['é'] ["é"]""",
        "[0 1 2] [0 1] [1. 2.]",
        "2 6",
        "False True 3",
    ]


@pytest.mark.parametrize(
    "entry",
    [
        "random.py",
        "colorsys.py",
        "numpy.py",
        "games.py",
        "bots.py",
        "My Bot v1.2.py",
        "__main__.py",
    ],
)
def test_the_entry_may_have_any_name(confined, entry):
    source = """
        import colorsys, games, numpy, random
        print(random.choice([1]), colorsys.ONE_THIRD < 1, numpy.ones(1), games.normalise("A"))
        assert __name__ != "__main__"
    """
    assert run(confined, bot((source, STEADY), entry=entry)) == ["1 True [1.] a"]


def test_own_modules_come_before_preloaded_ones(confined):
    names = ["statistics", "signal", "bots", "sandbox", "queue"]
    source = f"for name in {names}: print(__import__(name).MINE)"
    files = {f"{name}.py": "MINE = 1" for name in names}
    assert run(confined, bot((source, STEADY), files)) == ["1"] * 5


def test_a_bot_may_use_nearly_all_its_memory_beside_large_files(confined):
    source = "hoard = bytearray(240 << 20); print(len(open('big', 'rb').read(5)))"
    assert run(confined, bot((source, STEADY), {"big": bytes(19 << 20)})) == ["5"]


@pytest.mark.parametrize(
    "code",
    [
        "threading.Thread(target=print).start()",
        "concurrent.futures.ThreadPoolExecutor().submit(print)",
        "concurrent.futures.ProcessPoolExecutor().submit(print)",
        "multiprocessing.Pool(2)",
        "multiprocessing.Process(target=print).start()",
        "subprocess.run(['true'])",
        "os.system('true')",
        "os.fork()",
    ],
)
def test_threads_and_processes_are_refused_in_so_many_words(confined, code):
    source = f"import concurrent.futures, multiprocessing, os, subprocess, threading\n{code}"
    failure = confined.play(spec(source)).players[0].failure
    assert "Threads and processes are not allowed" in failure.message
    assert (failure.file, failure.line) == ("bot.py", 2)


@pytest.mark.pitfall("failed to start")
def test_a_failure_names_file_line_traceback_and_python(any_referee):
    submission = bot(
        "import helper\nhelper.broken()", {"helper.py": "def broken():\n    {}['key']"}
    )
    result = any_referee.play(spec(submission, games=2))
    failure = result.players[0].failure
    assert (failure.stage, failure.exception, failure.file, failure.line) == (
        ("load", "KeyError", "helper.py", 2)
    )
    assert failure.python == platform.python_version()
    assert [line.strip() for line in failure.traceback.splitlines() if line.strip("~^ ")] == [
        "Traceback (most recent call last):",
        'File "bot.py", line 2, in <module>',
        "helper.broken()",
        'File "helper.py", line 2, in broken',
        "{}['key']",
        "KeyError: 'key'",
    ]
    assert result.players[0].faults == {"crash": 2}


@pytest.mark.parametrize(
    ("source", "cause", "line"),
    [
        ("x = 1\ndef act(view)\n", "exception", 2),
        ("x = 1", "no-act", None),
        ("act = 1", "no-act", None),
        ("\nx = 1\ndef act(): pass", "signature", 2),
        ("def act(view, config): pass", "signature", 1),
        (f"{STEADY}\ndef game_over(): pass", "signature", 2),
        ("import scipy.stats", "missing-module", 1),
        ("import sys\nsys.stdin.read()", "input", 2),
    ],
)
def test_a_mistake_in_loading_has_its_cause_and_line(confined, source, cause, line):
    failure = confined.play(spec(source)).players[0].failure
    assert (failure.cause, failure.file, failure.line) == (cause, "bot.py", line)


@pytest.mark.parametrize(
    "source",
    [
        "def act(view): return ' TAKE\\n'",
        "import numpy\ndef act(view): return numpy.array(['take'])[0]",
        "def act(view, depth=3): view.legal_actions.reverse(); return 'take'",
        "game_over = False\nact = lambda *views: 'take'",
        "class Bot:\n    def play(self, view): return 'take'\nact = Bot().play",
    ],
)
def test_these_all_mean_take(referee, source):
    expected = referee.play(spec("def act(view): return 'take'")).games[0].record
    assert referee.play(spec(source)).games[0].record == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "cp1252"])
def test_a_bot_can_read_records_that_it_brings(any_referee, encoding):
    source = f"""
        from games.records.lines import json_objects
        print(*(row["name"] for _, row in json_objects({'{"name": "Zoë"}'.encode(encoding)!r})))
    """
    assert run(any_referee, bot((source, STEADY))) == ["Zoë"]
