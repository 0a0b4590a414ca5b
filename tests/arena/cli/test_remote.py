"""The commands against a real `arena up`."""

import io
import socket
import stat
import sys
from pathlib import Path

import pytest

from arena.cli import credentials
from arena.cli.client import Client
from benchmarks.harness.waiting import wait_for
from tests.bots.submission.samples import CLEAN, write_folder


@pytest.fixture(scope="module")
def account(live_site):
    return live_site.add_user("student01")


def test_from_nothing_to_a_rated_bot(arena, live_site, account, monkeypatch):
    assert arena("new", "no-thanks", "first.py").status == 0
    assert arena("check", "no-thanks", "first.py").status == 0
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(f"{account.token}\r\n".encode())))
    assert "as student01" in arena("login", f"{live_site.url}/accounts/").out
    assert stat.S_IMODE(credentials.login_file().stat().st_mode) == 0o600
    assert "Version 1 is ready" in arena("submit", "no-thanks", "first.py").out

    def mine():
        return next(bot for bot in arena("status", "--json").json["bots"] if bot["name"] == "first")

    wait_for(lambda: (mine()["standing"] or {}).get("games"), "a rating")

    Path("first.py").write_text("def act(view): return 1 / 0")
    rejected = arena("submit", "no-thanks", "first.py", "--json")
    assert (rejected.status, rejected.json["version"]["number"], mine()["playing"]) == (1, 2, 1)
    assert (
        rejected.json["message"]
        == arena("check", "no-thanks", "first.py", "--json").json["message"]
    )
    status = arena("status").out
    assert "2: rejected" in status and "ZeroDivisionError" in status and "±" in status

    with Client(credentials.load()) as client:
        match = next(client.rows("matches/", bot=mine()["id"], kind="ladder", status="finished"))
    assert arena("download", match["id"], "games.jsonl").status == 0
    assert "student01/first@1" in arena("replay", "games.jsonl").out
    assert arena("download", match["id"], "games.jsonl").status == 2

    arena("logout")
    assert arena("status").status == 2


@pytest.fixture
def logged_in(live_site, account, monkeypatch):
    monkeypatch.setenv("ARENA_SITE", live_site.url)
    monkeypatch.setenv("ARENA_TOKEN", account.token)


def test_a_folder_is_submitted_under_its_name(arena, logged_in):
    write_folder(Path("Café #2"), {"bot.py": b"from brain import act", "brain.py": CLEAN})
    ended = arena("submit", "no-thanks", "Café #2", "--json", "--note", "two files")
    assert (ended.status, ended.json["version"]["note"]) == (0, "two files")
    assert "Café 2" in arena("status").out


def test_a_house_bot_can_be_submitted(arena, logged_in):
    assert "Version 1 is ready" in arena("submit", "menorah", "house:starter").out


def test_an_empty_argument_does_not_upload_the_working_folder(arena, logged_in):
    Path("bot.py").write_bytes(CLEAN)
    ended = arena("submit", "no-thanks", "")
    assert (ended.status, ended.out) == (2, "")
    assert "is empty" in ended.err


def test_a_refused_upload_is_status_1_with_the_reason(arena, logged_in):
    Path("bot.py").write_bytes(CLEAN)
    ended = arena("submit", "no-thanks", "bot.py", "--competition", "menorah")
    assert ended.status == 1
    assert "is for menorah" in ended.out


def test_lists_are_followed_to_their_end(logged_in):
    with Client(credentials.load()) as client:
        names = [game["name"] for game in client.rows("games/", limit=1)]
    assert {"no-thanks", "menorah"} <= set(names)


def test_a_wrong_token_leaves_the_login_as_it_was(arena, live_site, account):
    arena("login", live_site.url, "--token", account.token)
    ended = arena("login", live_site.url, "--token", "wrong")
    assert (ended.status, credentials.load().token) == (2, account.token)
    assert "does not accept the token" in ended.err


def test_a_site_that_is_down_gets_one_line(arena):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        ended = arena("login", f"127.0.0.1:{silent.getsockname()[1]}", "--token", "key")
    assert (ended.status, ended.err.count("\n")) == (2, 1)
    assert "Cannot reach http://127.0.0.1" in ended.err
