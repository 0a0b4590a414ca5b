import gzip
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from arena.accounts.tokens import create_token
from games import records
from tests.arena.competitions import events
from tests.arena.competitions.events import CAREFUL, GREEDY
from tests.arena.exports.test_records import play

GAME, END = b'{"game":"no-thanks"}\n', b'{"end":true,"games":2}\n'


def saved():
    return sorted(path.name for path in Path().glob("*.jsonl*"))


def test_a_competitions_and_a_bots_games_feed_the_other_commands(
    arena, live_server, organiser, run_jobs, monkeypatch
):
    cup, entries = events.with_entries(organiser, "knockout", [CAREFUL, GREEDY])
    played = play(cup, entries, run_jobs, 2)
    monkeypatch.setenv("ARENA_SITE", live_server.url)
    monkeypatch.setenv("ARENA_TOKEN", create_token(entries[0].bot.owner, "test")[1])

    assert arena("download", "--competition", "cup").out == "Saved 6 games to cup-games.jsonl.\n"
    assert arena("download", "--bot", "student02/bot@1", "--last", 1, "last.jsonl").status == 0
    assert arena("download", played[1]).status == 0
    assert Path("last.jsonl").read_bytes() == Path(f"match-{played[1]}.jsonl").read_bytes()
    assert len(records.read(Path("cup-games.jsonl").read_bytes())) == 6
    assert "student02/bot@1" in arena("rate", "cup-games.jsonl").out
    assert arena("debug", "house:guide", "cup-games.jsonl", "--game", 6, "--move", 1).status == 0

    events.enter(events.create(organiser, slug="other"), "student01")
    for arguments, status, words in [
        (["--competition", "other"], 1, "no games that you may see"),
        (["--competition", "nope"], 2, "no competition 'nope'"),
        (["--competition", "cup", "last.jsonl"], 2, "already exists"),
        (["--competition", "cup", "7"], 2, "not both"),
        (["--bot", "bot"], 2, "--bot student01/bot --competition other"),
        (["--bot", "bot@2", "--competition", "cup"], 2, "no version 2"),
        (["--bot", "hers"], 2, "You have no bot"),
        (["cup"], 2, "a match's number"),
    ]:
        ended = arena("download", *arguments)
        assert ended.status == status and words in ended.err
    assert saved() == ["cup-games.jsonl", "last.jsonl", f"match-{played[1]}.jsonl"]


@pytest.fixture
def site(monkeypatch):
    """Answers as a proxy on HTTP/1.0 does, where hanging up is the only end."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            headers, body = server.answer() if "records" in self.path else ({}, b'{"deadline":0}')
            self.send_response(200)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("ARENA_SITE", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("ARENA_TOKEN", "key")
        yield server
        server.shutdown()


@pytest.mark.parametrize(
    "answer",
    [
        ({}, GAME * 2),
        ({}, GAME + END),
        ({}, GAME * 2 + END[:-1]),
        ({"Content-Length": 999}, GAME * 2),
        ({"Content-Encoding": "gzip"}, gzip.compress(GAME * 2 + END, mtime=0)[:-20]),
    ],
    ids=["no end", "a game short", "half an end", "hung up", "half a gzip"],
)
def test_a_download_that_breaks_off_leaves_no_file(arena, site, answer):
    site.answer = lambda: answer
    ended = arena("download", "--competition", "cup")
    assert ended.status == 2 and "broke off" in ended.err and saved() == []


def test_a_file_that_appears_meanwhile_is_kept_and_so_are_the_games(arena, site):
    def answer():
        Path("cup-games.jsonl").write_text("mine")
        return {}, GAME * 2 + END

    site.answer = answer
    ended = arena("download", "--competition", "cup")
    theirs, ours = map(Path, saved())
    assert ended.status == 2 and ours.name in ended.err
    assert (theirs.read_text(), ours.read_bytes()) == ("mine", GAME * 2)
