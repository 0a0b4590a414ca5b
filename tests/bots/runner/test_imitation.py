"""The check gives the same answer without a sandbox as with one."""

import pytest

from bots.check import verdict
from bots.runner.imitation.backslashes import typed_with_backslashes
from tests.bots.referee.matches import STEADY, bot, spec
from tests.bots.runner.uploads import ACT, lines_printed, refusal, trial

REFUSED = """
    open("new.txt", "w")
    open("data/a.txt", "a")
    open("data/a.txt", "r+")
    open("new.txt", "w+")
    open("absent/new.txt", "w")
    open(OUTSIDE, "w")
    os.open("new.txt", os.O_CREAT | os.O_WRONLY)
    pathlib.Path("new.txt").write_text("")
    pathlib.Path("data/a.txt").touch()
    os.mkdir("new")
    os.rename("data/a.txt", "b.txt")
    os.remove("data/a.txt")
    os.chmod("data/a.txt", 0o600)
    os.symlink("data", "link")
    os.truncate("data/a.txt", 0)
    shutil.copy("data/a.txt", "b.txt")
    shutil.rmtree("data")
    tempfile.TemporaryFile()
    tempfile.mkstemp(dir=".")
    tempfile.mkdtemp(dir=".")
    numpy.save("new.npy", [1])
    numpy.savetxt("new.txt", [1])
    numpy.ones(1).tofile("new.bin")
    gzip.open("new.gz", "wb")
    logging.FileHandler("new.log")
    sqlite3.connect("new.db")
    sqlite3.Connection("new.db")
    open(OUTSIDE)
    open("/home/nobody/weights.txt")
    open("Data/a.txt")
    open("data\\\\a.txt")
    numpy.loadtxt("data/A.txt")
    os.listdir("..")
    os.listdir(os.path.dirname(OUTSIDE))
    socket.socket()
    socket.socketpair()
    asyncio.new_event_loop()
    threading.Thread().start()
    _thread.start_new(print, ())
    subprocess.run(["true"])
    multiprocessing.Pool(1)
    multiprocessing.Lock()
    os.kill(os.getpid(), 0)
    os.nice(0)
    pathlib.Path.home()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    import django
    importlib.import_module("setuptools")
    import msvcrt
    import tkinter
    import curses
    import readline
    import Helper
"""
ALLOWED = """
    open("data/a.txt")
    open("./data/../data/a.txt")
    open(pathlib.Path(__file__).resolve().parent / "data" / "a.txt")
    open(os.devnull, "w")
    os.makedirs("data", exist_ok=True)
    assert [name for _, _, names in os.walk("data") for name in names] == ["a.txt"]
    assert os.path.isfile("data/a.txt") and os.access("data/a.txt", os.R_OK)
    assert not os.path.exists("Data") and not os.path.exists("/home/nobody")
    sqlite3.connect(":memory:").execute("create table t (n)")
    import helper, fractions, numpy.polynomial, games.reversi, uuid, platform, ctypes
    import games.records.lines as lines; list(lines.json_objects('{"a": "é"}'.encode("cp1252")))
    assert open("é.txt").read() == "é"
    traceback.format_stack()
    with contextlib.suppress(OSError): shelve.open("new"); assert False
"""
PROBES = """
import _thread, asyncio, gzip, importlib, logging, multiprocessing, os, pathlib, resource, shelve
import contextlib, shutil, socket, sqlite3, subprocess, tempfile, threading, traceback, numpy
OUTSIDE = {outside!r}
"""
PROBE = """
try:
    {line}
except Exception as error:
    print({line!r}, "|", "ImportError" if isinstance(error, ImportError) else type(error).__name__)
"""
FILES = {"data/a.txt": "1", "helper.py": "", "é.txt": "é"}


def test_each_call_ends_as_in_the_sandbox(referee, referee_with, tmp_path):
    if referee.mode != "landlock":
        pytest.skip("Without Landlock, a file outside the bot is missing rather than forbidden.")
    (outside := tmp_path / "outside.txt").write_text("mine")
    refused, allowed = (
        [line.strip() for line in text.strip().splitlines()] for text in (REFUSED, ALLOWED)
    )
    source = PROBES.format(outside=str(outside))
    source += "".join(PROBE.format(line=line) for line in refused + allowed) + ACT
    on_site, on_laptop = (
        [line for line in lines_printed(each, FILES | {"bot.py": source}) if " | " in line]
        for each in (referee, referee_with("plain"))
    )
    assert on_laptop == on_site
    assert [line.rpartition(" | ")[0] for line in on_site] == refused
    assert outside.read_text() == "mine"


@pytest.mark.parametrize(
    "source",
    [
        "def act(view): print(view, file=open('moves.txt', 'a'))",
        "import socket\nsocket.socket()",
        "import tkinter",
    ],
)
def test_the_remedy_is_the_same(referee, referee_with, source):
    on_site, on_laptop = (verdict(trial(each, source)) for each in (referee, referee_with("plain")))
    assert not on_laptop.ok
    assert on_laptop.message.splitlines()[1] == on_site.message.splitlines()[1]


def test_a_package_that_only_the_laptop_has_imported_is_missing(referee_with):
    source = """
        import sys, types
        sys.modules["local"] = types.ModuleType("local")
        sys.modules["local"].__file__ = sys.prefix + "/elsewhere/local.py"
        import local
    """
    assert "local is not available" in refusal(referee_with("plain"), source)


def test_outside_the_check_a_bot_without_a_sandbox_keeps_its_rights(referee_with, tmp_path):
    source = f"""
        import socket, sqlite3
        socket.socket().close()
        open({str(tmp_path / "log.txt")!r}, "w").close()
        sqlite3.connect({str(tmp_path / "seen.db")!r}).execute("create table t (n)")
    """
    assert referee_with("plain").play(spec(bot((source, STEADY)))).players[0].failure is None
    assert {path.name for path in tmp_path.iterdir()} == {"log.txt", "seen.db"}


@pytest.mark.parametrize(
    ("name", "text", "is_typed"),
    [
        ("bot.py", r'open("data\\w.npy")', True),
        ("bot.py", r'Path(r".\data\w.npy")', True),
        ("bot.py", r'open(f"{folder}\\{name}")', True),
        ("bot.py", r'open(folder + "\\" + name)', True),
        ("bot.py", r'open("data\\%s.npy" % name)', True),
        ("settings.json", r'{"weights": "data\\w.npy"}', True),
        ("bot.py", 'open(os.path.join("data", "w.npy"))', False),
        ("bot.py", r'print("/\\_/\\"); path.replace("\\", "/")  # data\w.npy', False),
    ],
)
def test_typed_backslashes_are_told_from_joined_ones(tmp_path, name, text, is_typed):
    (tmp_path / name).write_text(text)
    pieces = typed_with_backslashes([tmp_path / name])
    assert any(piece in r"data\w.npy" for piece in pieces) is is_typed
