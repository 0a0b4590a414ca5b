"""The kit's commands on Windows, in folders with spaces and accents."""

import subprocess

import pytest

from arena.environment import CHECKOUT
from benchmarks.harness.site import ARENA
from benchmarks.harness.waiting import wait_for
from bots.submission.archive import zip_files
from tests.arena.cli.proxies import Site, serving
from tests.arena.hosting.loopback import self_signed
from tests.bots.submission.samples import write_folder

FIRST = b"def act(view):\r\n    return view.legal_actions[0]\r\n"
DICE = b"""
import random, numpy

def act(view):
    return random.choice(view.legal_actions[: numpy.random.randint(1, 8)])
"""
POET = """
def act(view):
    print("♠", open("words.txt").read() == "déjà ♥")
    return 1 / 0
"""
HOLDER = b"""
import os

def act(view):
    while os.path.exists("../hold"):
        open("../held", "w").close()
    return view.legal_actions[0]
"""
TRUST = """
import ctypes, ssl, sys
crypt = ctypes.WinDLL("crypt32")
crypt.CertOpenStore.restype = ctypes.c_void_p
system, machine = ctypes.c_void_p(10), 0x20000
store = ctypes.c_void_p(crypt.CertOpenStore(system, 0, None, machine, "Root"))
der = ssl.PEM_cert_to_DER_cert(sys.stdin.read())
assert crypt.CertAddEncodedCertificateToStore(store, 1, der, len(der), 3, None)
crypt.CertCloseStore(store, 0)
"""


def test_what_new_prints_can_be_pasted(windows):
    activate = rf'call "C:\{windows.home.name}\arena-env\Scripts\activate"'
    printed = windows.paste(f'{activate}\n@arena new kuhn-poker "thé & café.py"').out
    (line,) = (line for line in printed.splitlines() if "arena play" in line)
    assert "100 games of kuhn-poker" in windows.paste(f"{activate}\n@{line}").out


def test_wildcards_and_the_home_folder_are_filled_in_and_games_are_as_on_linux(windows):
    write_folder(windows.folder, {"dé [1].py": DICE, "un.py": FIRST})
    match = ["play", "four-in-a-row", "--games", "1", "--seed", "*", "--records"]
    home = rf"~\{windows.folder.name}"
    ended = windows.arena(*match, rf"{home}\là.jsonl", rf"{home}\*.py", "--html=~/là.html")
    assert ended.status == 0, ended
    assert "dé [1].py" in (windows.profile / "là.html").read_text().replace("\\u00e9", "é")
    linux = [*ARENA, *match, "linux.jsonl", "dé [1].py", "un.py"]
    subprocess.run(linux, cwd=windows.folder, check=True, capture_output=True)
    records = [(windows.folder / name).read_bytes() for name in ("là.jsonl", "linux.jsonl")]
    assert records[0] == records[1]


def test_a_crash_is_followed_up_through_a_legacy_code_page_and_a_utf_16_file(windows):
    files = {"bot.py": POET.encode(), "words.txt": "déjà ♥".encode()}
    write_folder(windows.folder / "poète ♣", files)
    match = ["play", "kuhn-poker", "poète ♣", "house:random", "--games", "1"]
    played = windows.arena(*match, "--records", "games.jsonl")
    assert "poète \\u2663" in played.out and "\\u2660 True" in played.out, played
    # What `>` makes of it in Windows PowerShell.
    records = windows.folder / "games.jsonl"
    records.write_text(records.read_text(), "utf-16", newline="\r\n")

    # Tab completion leaves this quote.
    debugged = windows.arena("debug", '.\\poète ♣"', "games.jsonl")
    assert debugged.status == 1
    assert " True\n" in debugged.out and "ZeroDivisionError" in debugged.err, debugged
    assert windows.arena("replay", "games.jsonl", "--html", "vu é.html").status == 0
    assert (windows.folder / "vu é.html").exists()
    rated = windows.arena("rate", "games.jsonl", "--json").json
    assert [row["name"] for row in rated] == ["house:random", "poète ♣"]


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [("open('Data/a.txt')", "upper and lower case"), (r"open('data\\b.txt')", "backslash")],
)
def test_check_refuses_what_only_windows_would_find(windows, mistake, cause):
    source = f"import os\nopen(os.path.join('data', 'a.txt'))\n{mistake}\n".encode() + FIRST
    write_folder(
        windows.folder / "mon bot", {"bot.py": source, "data/a.txt": b"", "data/b.txt": b""}
    )
    ended = windows.arena("check", "kuhn-poker", "mon bot")
    assert ended.status == 1 and cause in ended.out and "line 3" in ended.out, ended


def test_compare_plays_until_ctrl_c_and_says_what_is_known(windows):
    """A whole comparison would start some forty interpreters. A batch starts eight."""
    write_folder(windows.folder, {"très simple.py": HOLDER, "planté.py": POET.encode()})
    bots = ["planté.py", "très simple.py", "--against", "très*.py"]
    started = set()

    def is_in_second_batch():
        assert command.poll() is None, command.communicate()
        started.update(windows.temp.glob("botarena-*"))
        return len(started) > 8

    flags = ["--jobs", "1", "--seconds", "600", "--time-ms", "600000", "--json"]
    with windows.at_a_console("compare", "four-in-a-row", *bots, *flags) as (command, keyboard):
        wait_for(is_in_second_batch, "the second batch", 300)
        # Wine can deadlock if Ctrl-C comes just as it starts a process, so a bot holds things up.
        (windows.temp / "hold").touch()
        wait_for((windows.temp / "held").exists, "a bot to think")
        keyboard.write(b"\x03")
        ended = windows.finish(command)
    assert (ended.status, ended.json["games"], ended.json["elo"] < 0) == (0, 2, True)
    assert "planté.py faulted" in ended.err and "KeyboardInterrupt" not in ended.err
    wait_for(lambda: not windows.working_in(windows.profile), "all its processes to end", 30)


def test_a_pool_can_be_asked_for_more_workers_than_windows_allows(windows):
    script = "from arena.cli.referees import Referees\nwith Referees(64, False): print('made')"
    assert windows.python("-", typed=script.encode()).out == "made\n"


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (["data/aux.txt"], "cannot have a file called data/aux.txt"),
        (["a.txt", "A.txt"], "capitals"),
    ],
)
def test_a_zip_that_windows_cannot_unpack_gets_one_line(windows, names, cause):
    (windows.folder / "bot.zip").write_bytes(
        zip_files({"bot.py": FIRST} | dict.fromkeys(names, b""))
    )
    ended = windows.arena("play", "kuhn-poker", "bot.zip", "house:random")
    assert ended.status == 2 and cause in ended.err.splitlines()[-1], ended
    assert not list(windows.temp.glob("botarena-*"))


def test_the_other_commands_work_or_say_what_they_need(windows):
    archive = CHECKOUT / "tests/arena/finals/archive-format-1.zip"
    assert "verifies" in windows.arena("verify", f"Z:{archive}").out
    assert "add-game huddle" in windows.arena("new-game", "huddle").out
    assert "compare" in windows.arena("--help").out
    assert windows.arena("doctor", "--json").json["mode"] == "plain"
    hosting = windows.arena("up")
    assert (hosting.status, hosting.err.count("\n"), "Linux" in hosting.err) == (2, 1, True)


def test_a_certificate_in_the_systems_store_is_trusted(windows, tmp_path):
    certificate = self_signed(tmp_path, "DNS:localhost")
    with serving(Site, certificate.serving) as site:
        login = ["login", f"https://localhost:{site.server_address[1]}", "--token", "key"]
        assert "certificate is not trusted" in windows.arena(*login).err
        assert windows.python("-c", TRUST, typed=certificate.file.read_bytes()).status == 0
        assert "as ada" in windows.arena(*login).out
