"""Pickles of a bot's own classes, and its own SQLite databases."""

import contextlib
import io
import pickle
import sqlite3
import sys
import types

import numpy
import pytest

from tests.bots.runner.uploads import ACT, lines_printed, refusal

CLASS = "class Plan:\n    def depth(self): return self.n\n"
LOAD = "\nimport pickle\nprint(pickle.load(open('plan.pkl', 'rb')).depth())" + ACT
TRAINING = "\nopen('plan.pkl', 'wb')\n"
GUARDED = "\nif __name__ == '__main__': open('plan.pkl', 'wb')\n"


def saved_from(module, save=pickle.dumps):
    """A Plan, as a program would save it that had the class in that module."""
    kind = type("Plan", (), {"__module__": module})
    plan = kind()
    plan.n = 7
    with pytest.MonkeyPatch.context() as patch:
        for name in (module.partition(".")[0], module):
            patch.setitem(sys.modules, name, types.SimpleNamespace(Plan=kind))
        return save(plan)


@pytest.mark.parametrize(
    ("module", "files"),
    [
        ("__main__", {"bot.py": CLASS + GUARDED + LOAD}),
        ("__main__", {"bot.py": "import model" + LOAD, "model.py": CLASS}),
        ("__main__", {"bot.py": LOAD, "train.py": CLASS + GUARDED}),
        ("__main__", {"bot.py": LOAD, "train.py": CLASS + TRAINING}),
        ("__main__", {"bot.py": "from .model import Plan" + LOAD, "model.py": CLASS}),
        ("bot", {"bot.py": CLASS + LOAD}),
        ("bot", {"bot (2).py": CLASS + LOAD}),
        ("train", {"bot.py": CLASS + LOAD}),
        ("project.model", {"bot.py": LOAD, "model.py": CLASS}),
    ],
)
def test_a_pickle_finds_the_bots_class(confined, module, files):
    assert lines_printed(confined, files | {"plan.pkl": saved_from(module)}) == ["7"]


def test_every_way_to_load_gives_the_bots_own_class(any_referee):
    def as_array(plan):
        numpy.save(buffer := io.BytesIO(), numpy.array([plan]))
        return buffer.getvalue()

    source = """
        import io, numpy, pickle
        class Plan: pass
        data = open("plan.pkl", "rb").read()
        plans = [pickle.loads(data), numpy.load("plans.npy", allow_pickle=True)[0]]
        plans += [kind(io.BytesIO(data)).load() for kind in (pickle.Unpickler, pickle._Unpickler)]
        def act(view):
            late = pickle.loads(data)
            print([type(plan) is Plan and plan.n for plan in [*plans, late]])
            return view.legal_actions[0]
    """
    files = {"plan.pkl": saved_from("__main__"), "plans.npy": saved_from("__main__", as_array)}
    assert lines_printed(any_referee, files | {"bot.py": source}) == ["[7, 7, 7, 7, 7]"]


@pytest.mark.parametrize(
    ("module", "source", "words"),
    [
        ("__main__", LOAD + CLASS, "above the line that loads the pickle"),
        ("torch.nn", CLASS + LOAD, "torch is not available"),
    ],
)
def test_a_class_that_is_not_there_is_named(referee, module, source, words):
    assert words in refusal(referee, {"bot.py": source, "plan.pkl": saved_from(module)})


def database(folder, journal="delete"):
    with contextlib.closing(sqlite3.connect(folder / "made.db")) as connection:
        connection.executescript(f"pragma journal_mode={journal}; create table t as select 7 n")
    return (folder / "made.db").read_bytes()


@pytest.mark.parametrize(
    ("caught", "pickled", "stored"), [("Exception", False, False), ("KeyError", True, True)]
)
def test_a_bot_that_plays_with_its_fallback_keeps_it(referee, tmp_path, caught, pickled, stored):
    source = f"""
        import pickle, sqlite3
        class Plan: pass
        plan = row = None
        try:
            plan = pickle.load(open("plan.pkl", "rb"))
        except {caught}:
            pass
        try:
            row = sqlite3.connect("book.db").execute("select n from t").fetchone()
        except {caught}:
            pass
        print(bool(plan), bool(row))
        def act(view): return view.legal_actions[0]
    """
    files = {"bot.py": source, "plan.pkl": saved_from("__main__"), "book.db": database(tmp_path)}
    *notes, last = lines_printed(referee, files)
    assert last == f"{pickled} {stored}"
    assert bool(notes) is not pickled


def test_sqlite_reads_the_bots_database(any_referee, tmp_path):
    source = """
        import pathlib, sqlite3
        here = pathlib.Path(__file__).parent
        names = ["book.db", here / "wal.db", "file:book.db?mode=ro", "file:book.db?immutable=1"]
        for name in [*names, (here / "book.db").as_uri()]:
            book = sqlite3.connect(name, uri=True)
            book.execute("create table if not exists t (n)")
            print(book.execute("select n from t").fetchall())
        copy = sqlite3.connect(":memory:")
        book.backup(copy)
        print(copy.execute("insert into t values (8)").rowcount)
        def act(view): return view.legal_actions[0]
    """
    (tmp_path / "wal").mkdir()
    files = {"book.db": database(tmp_path), "wal.db": database(tmp_path / "wal", "wal")}
    assert lines_printed(any_referee, files | {"bot.py": source}) == ["[(7,)]", "1"]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("connect('book.db').execute('delete from t')", "connection.backup(copy)"),
        ("connect('Book.db')", 'open it as "book.db"'),
        ("connect('open.db')", "Close every program"),
        ("Connection('book.db').execute('select n from t')", "with sqlite3.connect()"),
    ],
)
def test_what_sqlite_cannot_do_is_explained(confined, tmp_path, code, words):
    files = dict.fromkeys(["book.db", "open.db", "open.db-wal"], database(tmp_path))
    assert words in refusal(confined, files | {"bot.py": f"import sqlite3\nsqlite3.{code}"})
