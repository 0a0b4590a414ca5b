"""A game gains an opening and changes a default, under the same rules."""

from dataclasses import replace

import pytest

import games
from arena import installed_games
from arena.finals.archive.reading import open_archive
from arena.finals.archive.verifying import verify
from arena.ladders.matchmaking import fill
from arena.matches import stored
from arena.operations.defaults import keep_defaults
from arena.play import hand_games
from games.drawing import moments
from tests.arena.competitions import events
from tests.arena.competitions.events import CAREFUL, GREEDY, fresh


@pytest.fixture
def edit_game(monkeypatch):
    def edit():
        game, get = games.get("no-thanks"), games.get
        edited = replace(game, opening=4, table_defaults=lambda players: {"chips": 20})
        installed = installed_games.by_name() | {game.name: edited}
        monkeypatch.setattr(installed_games, "by_name", lambda: installed)
        for module in games, games.registry:
            monkeypatch.setattr(
                module,
                "get",
                lambda name, *rules: edited if name == game.name else get(name, *rules),
            )
        keep_defaults()

    return edit


def test_what_exists_keeps_the_defaults_that_it_had(organiser, owner, edit_game, monkeypatch):
    keep_defaults()
    cup, _ = events.with_entries(organiser, "swiss", [CAREFUL])
    chosen = events.create(organiser, slug="chosen", options={"chips": 5})
    (waiting,) = fill(cup, 1)
    by_hand = hand_games.start(owner, games.get("no-thanks"), {}, ["starter"] * 2)
    edit_game()
    assert fresh(cup).options == fresh(waiting).options == {"chips": 11, "opening": 0}
    assert fresh(chosen).options == {"chips": 5, "opening": 0}
    assert fresh(by_hand).options["opening"] == 0
    assert cup.audit_events.first().text.endswith("This keeps chips 11, opening 0.")

    later = events.create(organiser, slug="later")
    keep_defaults()
    assert fresh(later).options == {} and cup.audit_events.filter(action="defaults").count() == 1

    monkeypatch.undo()
    keep_defaults()
    assert (fresh(cup).options, fresh(later).options["chips"]) == ({"chips": 11}, 20)


def test_earlier_games_still_verify_and_have_no_opening(organiser, run_jobs, tmp_path, edit_game):
    keep_defaults()
    cup, _ = events.finished(organiser, run_jobs, "round-robin", [CAREFUL, GREEDY])
    downloaded = events.save_archive(cup, tmp_path)
    edit_game()
    with open_archive(downloaded) as archive:
        report = verify(archive)
    assert report.problem is None and "chips=11" in report.notes[0]
    report = events.verified(cup, tmp_path)
    assert (report.problem, report.notes) == (None, [])
    record = stored.record(cup.finals.matches.first(), 0)
    assert not any(moment.is_opening for moment in moments(record, {}))
