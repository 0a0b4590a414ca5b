"""Playing on the table itself, in Chromium. The bots reply only when a test lets them."""

import dataclasses

import pytest
from playwright.sync_api import expect

import games
from arena.matches import stored
from arena.play import hand_games
from games import registry, reversi
from games.drawing import Button, Grid
from games.reversi.drawing import ReversiDrawing
from tests.arena.competitions.events import fresh
from tests.arena.replays.phones import PHONE, expect_all_on_screen
from tests.arena.web.browsing import serious_violations, sign_in
from tests.arena.web.play.test_in_browser import HURRY

SPOTS = ".rp-spot"


@pytest.fixture
def sit(live_server, owner, run_jobs, monkeypatch):
    monkeypatch.setattr(hand_games, "new_seed", lambda: bytes(32))

    def seated(page, name, seat=0, **options):
        hand_game = hand_games.start(owner, games.get(name), options, ["starter"], seat)
        run_jobs()
        sign_in(page, live_server.url, owner)
        page.add_init_script(HURRY)
        page.goto(f"{live_server.url}/play/{hand_game.pk}/")
        page.locator(SPOTS).first.wait_for()
        return hand_game

    return seated


@pytest.fixture
def phone(browser):
    context = browser.new_context(viewport=PHONE, has_touch=True, reduced_motion="reduce")
    context.set_default_timeout(60_000)
    yield context.new_page()
    context.close()


@pytest.fixture
def reply(run_jobs):
    """Lets the bots answer the move that is being sent. Gives whether the game goes on."""

    def replied(page):
        page.get_by_text("Waiting for the bots").wait_for()
        run_jobs()
        page.evaluate("dispatchEvent(new Event('focus'))")
        page.locator(f"{SPOTS}, .rp-choices a").first.wait_for()
        return page.locator(SPOTS).count() > 0

    return replied


def middle(page, piece):
    box = page.locator(f"[data-piece='{piece}']").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def expect_result(page, hand_game):
    record = stored.record(fresh(hand_game).match, 0)
    expect(page.locator("[data-score]")).to_have_text(list(map(str, record.scores)))
    expect(page.get_by_role("link", name="Watch the replay")).to_be_visible()
    return record


def test_four_in_a_row_is_played_to_its_end_by_keyboard(tab, sit, reply):
    hand_game = sit(tab, "four-in-a-row", rows=4, columns=5, opening=2)
    expect(tab.locator(".rp-choices")).to_contain_text("The first 2 moves were drawn at random")
    expect(tab.locator(".rp-lines li", has_text="Random opening")).to_have_count(2)
    focused = tab.locator(":focus")
    tab.get_by_role("button", name="Leave").focus()
    for key, column in [("Tab", 0), ("ArrowLeft", 4), ("ArrowRight", 0), ("ArrowRight", 1)]:
        tab.keyboard.press(key)
        expect(focused).to_have_accessible_name(f"Column {column}")
    expect(tab.locator(":focus + .rp-preview")).to_have_css("opacity", "0.65")
    assert (
        serious_violations(tab, runOnly=["cat.aria", "cat.keyboard", "cat.name-role-value"]) == []
    )
    pressed = ["1"]
    tab.keyboard.press("Enter")
    while reply(tab):
        tab.keyboard.press("Enter")  # One too many plays nothing.
        tab.keyboard.press("ArrowRight")
        pressed.append(focused.get_attribute("data-action"))
        expect(tab.locator(".rp-choices")).not_to_contain_text("at random")
        tab.keyboard.press("Space")
    assert expect_result(tab, hand_game).actions[2::2][: len(pressed)] == pressed


def test_reversi_is_played_to_its_end_by_mouse(tab, sit, reply):
    hand_game, clicked = sit(tab, "reversi", size=6, opening=24), []
    while True:
        cell = tab.locator(SPOTS).last.get_attribute("data-action")
        box = tab.locator(f"[data-action={cell}]").bounding_box()
        pointer = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        tab.mouse.move(*pointer)
        expect(tab.locator(".rp-preview").last).to_have_css("opacity", "0.65")
        tab.mouse.dblclick(*pointer)
        clicked.append(cell)
        goes_on = reply(tab)
        assert middle(tab, f"disc {cell}") == pytest.approx(pointer, abs=box["width"] / 3)
        if not goes_on:
            break
    assert set(clicked) <= set(expect_result(tab, hand_game).actions[24::2])


def test_goofspiel_is_played_to_its_end_by_touch(phone, sit, reply):
    hand_game = sit(phone, "goofspiel", seat=1, cards=4)
    expect_all_on_screen(phone)
    for card in (2, 4, 1):
        expect(phone.locator("[data-piece='bid 0']")).to_have_text("")
        phone.touchscreen.tap(*middle(phone, f"card 1 {card}"))
        reply(phone)
    assert expect_result(phone, hand_game).actions[1::2] == ["2", "4", "1", "3"]


def test_no_sealed_bid_reaches_the_browser(tab, sit):
    hand_game = sit(tab, "goofspiel", seat=1)

    def received(bid):
        hand_game.actions = [bid]
        hand_game.save(update_fields=["actions"])
        with tab.expect_response("**/state.json*") as answer:
            tab.reload()
        tab.locator(SPOTS).first.wait_for()
        shown = tab.locator("arena-table").inner_html()
        return answer.value.json() | {"token": ""}, shown

    hand_game = fresh(hand_game)
    assert received("1") == received("13")
    expect(tab.locator(".rp-caption")).to_contain_text("lays a bid face down")


class TwoClicks(ReversiDrawing):
    """First the corner, then the column. The moves c4 and d3 have both clicks in common."""

    def buttons(self, view):
        grid, columns = Grid(8, 8), {"c4": 2, "d3": 2, "f5": 5, "e6": 4}
        return [
            Button(action, action, clicks=[grid.spot(0, 0), grid.spot(7, columns[action])])
            for action in view.legal_actions
        ]


def test_a_move_of_two_clicks_can_be_taken_back_and_ends_in_buttons_if_need_be(
    tab, sit, monkeypatch
):
    game = dataclasses.replace(reversi.GAME, drawing=f"{__name__}:TwoClicks")
    monkeypatch.setitem(globals(), "GAME", game)
    monkeypatch.setitem(registry._BUILT_IN, "reversi", f"{__name__}:GAME")
    hand_game, spots = sit(tab, "reversi", opening=0), tab.locator(SPOTS)
    tab.get_by_label("a1").click()
    expect(spots).to_have_count(4)
    tab.keyboard.press("Escape")
    expect(spots).to_have_count(1)
    tab.get_by_label("a1").click()
    tab.get_by_label("c8").click()
    expect(tab.locator(".rp-choices button")).to_have_text(["d3", "c4", "Choose again"])
    tab.get_by_role("button", name="c4").click()
    tab.get_by_text("Waiting for the bots").wait_for()
    assert fresh(hand_game).actions == ["c4"]
