"""A third party's game, from `pip install` to a rated match and its replay."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.harness.site import ARENA
from benchmarks.harness.waiting import wait_for
from games.registry import built_in
from tests.games.plug_ins import EXAMPLE, install_example

ROOT = Path(__file__).parents[2]
BOLD_BOT = b"""
import kuhn_poker

def act(view):
    assert isinstance(view.sample(), kuhn_poker.State)
    return view.legal_actions[view.card != "jack"]
"""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    return install_example(tmp_path_factory.mktemp("packages"))


def run(packages, *command):
    env = os.environ | {"PYTHONPATH": str(packages)}
    return subprocess.run(command, env=env, cwd=ROOT, capture_output=True, text=True)


def test_the_example_passes_its_own_tests(installed):
    tests = EXAMPLE / "tests" / "test_conformance.py"
    script = f"import runpy; runpy.run_path({str(tests)!r})['test_the_game_conforms']()"
    done = run(installed, sys.executable, "-c", script)
    assert (done.returncode, done.stderr) == (0, "")


def test_an_installed_game_is_rated_and_replayed_on_a_site(installed, new_site, page):
    site = new_site(PYTHONPATH=str(installed), ARENA_OPEN_LADDERS="kuhn-poker")
    site.serve()
    with site.client(site.add_user("owner").token) as api:
        fields = {"name": "bold", "game": "kuhn-poker"}
        bot = api.post("bots/", data=fields, files={"file": ("bold.py", BOLD_BOT)}).json()["id"]

        def standings():
            rows = api.get("competitions/kuhn-poker/standings/").json()["results"]
            return rows if any(row["bot"] == bot and row["games"] for row in rows) else None

        rows = wait_for(standings, "a rating", seconds=240)
        assert {row["name"] for row in rows} == {"bold", "random", "starter", "guide"}
        matches = api.get("matches/", params={"bot": bot, "status": "finished"}).json()["results"]
        match = matches[0]["id"]
        lines = api.get(f"matches/{match}/records/").text.splitlines()
        assert all(json.loads(line)["faults"] == [] for line in lines)

    page.goto(f"{site.url}/games/kuhn-poker/")
    expect(page.get_by_text("small enough to solve")).to_be_visible()
    page.goto(f"{site.url}/matches/{match}/games/1/")
    expect(page.get_by_text("winnings").first).to_be_visible()
    assert "Traceback" not in site.log


BROKEN = """
import dataclasses, pathlib, games
class View(games.View):
    board: list[int] | tuple[int, ...]
no_thanks = games.get("no-thanks")
NAMESAKE = dataclasses.replace(no_thanks, name="reversi", title="Our Own Reversi")
UNSENDABLE = dataclasses.replace(no_thanks, name="broken", view=View)
HOMELESS = dataclasses.replace(no_thanks, name="broken", house_folder=pathlib.Path(__file__).parent)
"""


def broken_plug_in(folder, target, name="broken"):
    (folder / "_broken.py").write_text(BROKEN)
    (folder / "_leaving.py").write_text("raise SystemExit('no licence')")
    (folder / "guide.py").write_text("")
    (info := folder / "broken-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: broken\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[botarena.games]\n{name} = {target}\n")
    return folder


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("no_such_module:GAME", "No module named"),
        ("games.menorah:GAME", "named as its entry point"),
        ("_leaving:GAME", "no licence"),
        ("_broken:UNSENDABLE", "its view cannot be sent to a bot"),
    ],
)
def test_a_broken_plug_in_is_named_and_the_other_games_go_on(tmp_path, target, cause):
    done = run(broken_plug_in(tmp_path, target), *ARENA, "games")
    assert done.returncode == 0
    assert "no-thanks" in done.stdout
    assert "The game broken" in done.stderr
    assert cause in done.stderr


@pytest.mark.parametrize(
    ("target", "cause"),
    [("_broken:UNSENDABLE", "cannot be sent to a bot"), ("_broken:HOMELESS", "guide.py is empty")],
)
def test_a_site_with_a_broken_plug_in_plays_its_other_games(tmp_path, new_site, target, cause):
    site = new_site(PYTHONPATH=str(broken_plug_in(tmp_path, target)), ARENA_LADDER="off")
    site.serve()
    with site.client(site.add_user("owner").token) as api:
        assert [game["name"] for game in api.get("games/").json()["results"]] == built_in()
        file = {"file": ("bot.py", b"def act(view): return 'take'")}
        refused = api.post("bots/", data={"name": "bot", "game": "broken"}, files=file)
        assert cause in refused.json()["detail"]
        bot = api.post("bots/", data={"name": "bot", "game": "no-thanks"}, files=file).json()["id"]
        wait_for(lambda: api.get(f"bots/{bot}/").json()["playing"], "a check", seconds=120)
    assert cause in site.log
    assert "Traceback" not in site.log


def test_a_plug_in_keeps_a_name_that_a_built_in_game_took_later(tmp_path):
    done = run(broken_plug_in(tmp_path, "_broken:NAMESAKE", "reversi"), *ARENA, "games", "--json")
    titles = {game["name"]: game["title"] for game in json.loads(done.stdout)}
    assert (list(titles), titles["reversi"]) == (built_in(), "Our Own Reversi")
