import dataclasses
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

import games
from arena.replays.export import write_html
from games import registry


@pytest.fixture
def kuhn(monkeypatch):
    """The example package, as a game that has private cards and no drawing."""
    monkeypatch.syspath_prepend(Path(__file__).parents[3] / "examples" / "kuhn-poker")
    monkeypatch.setitem(registry._BUILT_IN, "kuhn-poker", "kuhn_poker:GAME")
    return registry.get("kuhn-poker")


@pytest.fixture
def draw_with(monkeypatch):
    """Gives a game another drawing, or none."""

    def replaced(name, drawing):
        game = dataclasses.replace(games.get(name), drawing=drawing)
        monkeypatch.setattr(games, "get", lambda *_: game)
        return game

    return replaced


@pytest.fixture
def judged(monkeypatch):
    """Has every game's judge give these chances."""

    def give(rows):
        judge = SimpleNamespace(chances=lambda states: rows)
        monkeypatch.setattr("arena.replays.chances.judge_of", lambda game: judge)

    return give


@pytest.fixture
def show(page, tmp_path):
    """Opens records as a self-contained file."""
    page.emulate_media(reduced_motion="reduce")

    def opened(records, link="move=0", **private):
        write_html(records, tmp_path / "replay.html", **private)
        page.goto(f"{(tmp_path / 'replay.html').as_uri()}#{link}")
        expect(page.locator(".rp-cloth")).to_be_visible()

    return opened
