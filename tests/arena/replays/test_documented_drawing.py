import re
from pathlib import Path

import pytest

from arena.replays.frames import animation_of
from games import drawing
from games.records import record_of
from tests.arena.replays.animations import lying, written
from tests.games.support import Stacked, play, random_record

PAGE = (Path(__file__).parents[3] / "docs" / "drawing.md").read_text(encoding="utf-8")


@pytest.fixture
def documented(tmp_path, monkeypatch, draw_with):
    def drawn(game, name):
        (code,) = (each for each in re.findall("```python\n(.*?)```", PAGE, re.S) if name in each)
        (tmp_path / f"{name.lower()}.py").write_text(code)
        monkeypatch.syspath_prepend(tmp_path)
        return draw_with(game, f"{name.lower()}:{name}")

    return drawn


def test_the_board_shows_the_discs_and_is_played_on_its_cells(documented):
    game = documented("reversi", "BoardDrawing")
    record = record_of(game, play(game.start(2, {"opening": 0}, b""), "d3"))
    shown, grid = drawing.shown_to(game, record, 1), drawing.Grid(8, 8)
    clicked = {button.action: button.clicks[0].at for button in shown.buttons}
    assert clicked == {"c3": grid.at(2, 2), "e3": grid.at(2, 4), "c5": grid.at(4, 2)}
    assert (shown.sights[0].words, shown.sights[0].scores) == ("{seat 0} plays d3", [4, 1])
    whole = random_record("reversi", 2)
    discs = [key for key in lying(animation_of(whole), -1) if key.startswith("disc")]
    assert len(discs) == sum(whole.scores)


def test_the_cards_show_a_person_only_their_own(kuhn, documented):
    documented("kuhn-poker", "KuhnDrawing")
    record = record_of(kuhn, play(kuhn.start(2, {}, Stacked("king", "jack")), "bet"))
    for person, cards in [(None, ["K", "J"]), (0, ["K"]), (1, ["J"])]:
        animation = animation_of(record, person)
        assert written(animation, -1, 0) + written(animation, -1, 1) == cards


def test_the_bids_lie_face_down_for_rivals_only(documented):
    game = documented("goofspiel", "BidsDrawing")
    record = record_of(game, play(game.start(3, {}, b""), "7", "9"))
    for person, cards in [(None, ["7", "9"]), (0, ["7"]), (1, ["9"]), (2, [])]:
        animation = animation_of(record, person)
        assert written(animation, -1, 0) + written(animation, -1, 1) == cards
        assert len(lying(animation, -1)) == 2


def test_the_reference_names_all_that_a_drawing_can_use():
    quoted = set(re.findall(r"`(\w+)|\.(\w+)`", PAGE.partition("## Reference")[2]))
    kinds = drawing.Piece, drawing.Table, drawing.Spot, drawing.Moment
    names = {*drawing.__all__, *vars(drawing.Drawing), *vars(drawing.Grid)}
    names |= {name for kind in kinds for name in kind.__annotations__}
    names -= {"key", "width", "height"}  # These are in the headings' calls.
    assert {name for name in names if name[0] != "_"} - set().union(*quoted) == set()
