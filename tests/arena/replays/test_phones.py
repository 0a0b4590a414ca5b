"""The whole table, its caption and its buttons are on a small screen together, and can be read."""

import pytest
from playwright.sync_api import expect

from games.drawing import CENTRE, Drawing, Piece, Place, Table, art, rect
from tests.arena.replays.phones import PHONE, expect_all_on_screen, scale
from tests.arena.replays.records import brisk_record
from tests.games.support import random_record

TABLES = [
    *[("no-thanks", players, {}) for players in range(3, 7)],
    ("no-thanks", 7, {"play_to": 150, "removed": [10, 20, 30], "chips": 55}),
    *[("menorah", players, {"scoring": "basic"}) for players in range(2, 5)],
    ("menorah", 4, {"series": True}),
    ("kuhn-poker", 2, {}),
    ("four-in-a-row", 2, {"rows": 12, "columns": 12, "wrap": True}),
    ("reversi", 2, {"size": 6}),
    ("goofspiel", 4, {}),
]


class Board(Drawing):
    def table(self, start):
        return Table(centre=(360, 360), mat=(360, 60))

    def pieces(self, moment):
        yield Piece("board", art(rect(0, 0, 360, 360)), Place(CENTRE, 0, 0))


def named(players):
    return [f"someone/{'W' * 39}{seat}@1" for seat in range(players)]


@pytest.mark.parametrize(
    ("screen", "tables", "smallest"),
    [
        (PHONE, TABLES, 0.65),
        ({"width": 720, "height": 390}, [TABLES[4], TABLES[8], TABLES[10]], 0.4),
    ],
    ids=["upright", "on its side"],
)
def test_every_table_fits(page, show, kuhn, screen, tables, smallest):
    page.set_viewport_size(screen)
    records = [brisk_record(*table, bots=named(table[1])) for table in tables]
    show(records)
    for number, record in enumerate(records, 1):
        late = len(record.actions) - 3
        for link in (f"move={late}&seat=1", f"move={late}", "move=99999"):
            page.evaluate("link => location.hash = link", f"game={number}&{link}")
            move = late if str(late) in link else len(record.actions)
            expect(page.locator("arena-replay")).to_have_attribute("data-move", str(move))
            expect_all_on_screen(page)
            assert scale(page) >= smallest, (tables[number - 1], link)


def test_watch_as_shows_its_label_and_the_whole_seat(page, show):
    page.set_viewport_size(PHONE)
    show([random_record(players=3)], link="seat=1")
    select = page.get_by_label("Watch as")
    expect(select).to_have_value("1")
    assert page.locator(".rp-toolbar label > span").bounding_box()["width"] > 40
    assert select.bounding_box()["width"] > 250


def test_a_board_fits_beside_seven_seats(page, show, draw_with):
    draw_with("no-thanks", f"{__name__}:Board")
    page.set_viewport_size(PHONE)
    show([random_record(players=7)])
    expect_all_on_screen(page)
    assert scale(page) >= 0.6


def test_mats_too_large_to_be_read_together_fold_up_but_for_the_movers(page, show, draw_with):
    draw_with("menorah", None)
    page.set_viewport_size(PHONE)
    show([random_record("menorah", 4)], link="move=20")
    unfolded = page.locator(".rp-mat:not([data-style=folded]) .rp-number")
    for _ in range(5):
        page.keyboard.press("ArrowRight")
        expect(unfolded).to_have_text(page.locator(".rp-caption i").first.inner_text())
        expect_all_on_screen(page)
        assert scale(page) >= 0.8
    other = page.locator("[data-style=folded] .rp-number").first
    seat = other.text_content()
    other.click()
    expect(unfolded).to_have_text(seat)
    expect(page.locator(f"[data-piece='name {seat} 0']")).to_be_visible()
