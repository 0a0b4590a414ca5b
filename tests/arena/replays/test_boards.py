import dataclasses

import pytest
from playwright.sync_api import expect

import games
from arena.replays.export import write_html
from arena.replays.frames import animation_of
from games import registry, reversi
from games.drawing import Grid
from games.records import record_of
from tests.arena.replays.animations import lying, written
from tests.games.support import Stacked, play, random_record

MOVING = """button => {
    button.click();
    const moving = document.getAnimations().map(one => one.effect.target.closest("[data-piece]"));
    return [...new Set(moving.filter(Boolean).map(node => node.dataset.piece))].sort();
}"""


def record(name, actions, deal=(), **options):
    game = games.get(name)
    return record_of(game, play(game.start(2, options, Stacked(*deal)), *actions))


def told(*arguments, **options):
    return [frame.words for frame in animation_of(record(*arguments, **options)).frames]


def test_cells_have_names_as_in_a_spreadsheet():
    grid = Grid(12, 28)
    assert [grid.name(0, 0), grid.name(11, 25), grid.name(2, 27)] == ["a1", "z12", "ab3"]
    assert grid.find("ab3") == (2, 27)
    with pytest.raises(ValueError, match=r"'a13' is not a cell .* from a1 to ab12"):
        grid.find("a13")


def test_an_opening_is_told_as_random_but_never_the_move_that_ends_the_game():
    assert told("four-in-a-row", "010", opening=2) == [
        "The game opens with random moves",
        "Random opening: {seat 0} drops a disc in column 0",
        "Random opening: {seat 1} drops a disc in column 1",
        "{seat 0} drops a disc in column 0",
    ]
    assert told("four-in-a-row", "01010", line=3, opening=9)[-2:] == [
        "{seat 0} drops a disc in column 0, making a line",
        "{seat 0} wins",
    ]


def test_a_winning_line_is_marked_across_joined_edges():
    pieces = lying(animation_of(record("four-in-a-row", "5566001", wrap=True)), -1)
    marked = {key for key in pieces if key.startswith("line")}
    assert marked == {"line 5 5", "line 5 6", "line 5 0", "line 5 1"}
    assert pieces["last 7"]["at"] == pieces["disc 5 1"]["at"]


def test_reversi_in_words():
    assert told("reversi", ["d3"], opening=0)[1] == "{seat 0} plays d3, turning 1 disc"
    records = (random_record("reversi", 2, {"size": 6}, seed) for seed in range(99))
    passing = next(each for each in records if "pass" in each.actions)
    frame = animation_of(passing).frames[passing.actions.index("pass") + 1]
    assert frame.words.endswith("has no move, and passes")


def test_goofspiel_shows_the_bids_and_then_hands_over_the_prize():
    animation = animation_of(record("goofspiel", "312213", [2, 3, 1], cards=3))
    assert [frame.words for frame in animation.frames[1:7]] == [
        "{seat 0} bids 3, face down",
        "For the 2, {seat 0} bids 3, {seat 1} bids 1",
        "{seat 0} takes the 2. The next prize is 3",
        "{seat 0} bids 2, face down",
        "For the 3, {seat 0} bids 2, {seat 1} bids 2",
        "A tie discards the 3. The next prize is 1",
    ]
    assert [written(animation, index, 0, "prize") for index in (2, 3)] == [[], ["2"]]
    assert [written(animation, -1, seat, "prize") for seat in (0, 1)] == [["2"], ["1"]]


def test_a_record_is_drawn_and_explained_under_its_own_rules(monkeypatch, tmp_path):
    old = record("reversi", ["d3"], opening=0)
    (tmp_path / "rules.md").write_text("Mended")
    changes = {"rules": 2, "drawing": None, "rules_file": tmp_path / "rules.md"}
    mended = dataclasses.replace(reversi.GAME, earlier_rules=(reversi.GAME,), **changes)
    monkeypatch.setattr(registry, "_load", lambda *_: mended)
    new = record("reversi", ["d3"], opening=0)
    assert [animation_of(each).table.mat is None for each in (old, new)] == [True, False]
    write_html([old, new], tmp_path / "replay.html")
    page = (tmp_path / "replay.html").read_text()
    first, second = page.split("<summary>Rules of Reversi, version ")[1:]
    assert first.startswith("1") and "Mended" not in first
    assert second.startswith("2</summary><p>Mended")


def test_pieces_fall_and_turn_and_only_running_scores_get_a_chart(page, show):
    cases = [
        (record("four-in-a-row", "0101010"), 0, ["disc 5 1", "last 2"]),
        (random_record("reversi", 2, {"size": 6}), 1, None),
        (record("goofspiel", "312213", [2, 3, 1], cards=3), 1, ["bid 0", "bid 1", "highest"]),
    ]
    show([each for each, *_ in cases])
    page.emulate_media(reduced_motion="no-preference")
    for number, (played, charts, moving) in enumerate(cases, 1):
        page.evaluate("link => location.hash = link", f"game={number}&move=1")
        expect(page.get_by_text(f"Game {number} of 3")).to_be_visible()
        expect(page.locator(".rp-chart")).to_have_count(charts)
        changed = sorted(piece["key"] for piece in animation_of(played).frames[2].put)
        assert page.get_by_label("Step forward").evaluate(MOVING) == (moving or changed)
