"""A hand game in Chromium when things go wrong. The bots play only when a test lets them."""

import pytest
from playwright.sync_api import expect

import games
from arena.matches.workers import report_alive
from arena.play import hand_games
from games.records import states
from tests.arena.competitions.events import fresh
from tests.arena.replays.phones import PHONE, expect_all_on_screen, scale
from tests.arena.web.browsing import sign_in

WAITING = "Waiting for the bots"


@pytest.fixture
def sit(tab, live_server, owner):
    def seated(name="no-thanks", players=3, **options):
        hand_game = hand_games.start(
            owner, games.get(name), options, ["starter"] * (players - 1), 0
        )
        sign_in(tab, live_server.url, owner)
        return hand_game, f"{live_server.url}/play/{hand_game.pk}/"

    return seated


@pytest.fixture
def hand_game(tab, sit, run_jobs):
    """Open in `tab`, with the person to make the first move."""
    hand_game, address = sit()
    run_jobs()
    tab.goto(address)
    expect(button(tab, "take")).to_be_visible()
    return hand_game


def button(page, action):
    return page.locator(f"[data-action={action}]")


def expect_news(page, words):
    expect(page.locator(".rp-choices")).to_contain_text(words)


def another(tab):
    other = tab.context.new_page()
    other.goto(tab.url)
    return other


def sign_out(page):
    page.locator(".menu summary").click()
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("link", name="Sign in").first).to_be_visible()


def enter_password(page):
    page.locator("[name=login]").fill("owner")
    page.locator("[name=password]").fill("correct horse")
    page.keyboard.press("Enter")
    expect(page.locator(".menu summary")).to_be_visible()


def test_a_move_and_leaving_work_after_signing_in_again_in_another_tab(tab, hand_game):
    other = another(tab)
    sign_out(other)
    other.goto(tab.url)
    enter_password(other)
    tab.bring_to_front()
    button(tab, "take").dispatch_event("click")
    expect_news(tab, WAITING)
    assert fresh(hand_game).actions == ["take"]
    tab.on("dialog", lambda dialog: dialog.accept())
    tab.get_by_role("button", name="Leave").click()
    expect(tab.get_by_role("button", name="Deal")).to_be_visible()
    other.evaluate("dispatchEvent(new Event('focus'))")
    expect_news(other, "This game has been left")


def test_a_move_made_while_signed_out_is_played_after_signing_in(tab, hand_game):
    sign_out(another(tab))
    tab.bring_to_front()
    button(tab, "pass").click()
    expect_news(tab, "You have been signed out. Your move is kept")
    with tab.context.expect_page() as opened:
        tab.get_by_role("link", name="Sign in to go on").click()
    enter_password(opened.value)
    expect_news(tab, WAITING)
    assert fresh(hand_game).actions == ["pass"]


def test_a_move_made_offline_is_played_once_the_site_is_back(tab, hand_game):
    tab.context.set_offline(True)
    button(tab, "take").click()
    expect_news(tab, "The site does not answer. Trying again… Your move is kept")
    tab.context.set_offline(False)
    expect_news(tab, WAITING)
    assert fresh(hand_game).actions == ["take"]

    tab.context.set_offline(True)
    expect_news(tab, "The site does not answer")
    tab.context.set_offline(False)
    expect_news(tab, WAITING)


def test_a_move_whose_answer_is_lost_is_played_once_and_without_complaint(tab, hand_game, run_jobs):
    def lose_answer(route):
        route.fetch()
        run_jobs()
        route.abort()

    tab.route("**/state.json*", lose_answer, times=1)
    button(tab, "take").click()
    expect(tab.locator(".rp-caption")).to_contain_text("takes the")
    expect(button(tab, "take")).to_be_visible()
    expect(tab.locator(".rp-choices")).not_to_contain_text("moved on")
    assert fresh(hand_game).actions == ["take"]


def test_the_second_half_of_a_double_click_does_not_play_the_next_move(tab, hand_game, run_jobs):
    button(tab, "take").click()
    expect_news(tab, WAITING)
    run_jobs()
    button(tab, "take").hover()
    tab.mouse.down(click_count=2)
    tab.mouse.up(click_count=2)
    assert button(tab, "take").is_visible()
    button(tab, "take").dblclick()
    expect_news(tab, WAITING)
    assert fresh(hand_game).actions == ["take", "take"]


def test_of_two_tabs_the_stale_one_is_refused_and_catches_up(tab, hand_game, run_jobs):
    other = another(tab)
    button(other, "take").click()
    expect_news(other, WAITING)
    button(tab, "pass").dispatch_event("click")
    other.reload()
    expect_news(other, WAITING)
    expect_news(tab, WAITING)
    run_jobs()
    expect_news(tab, "The game has moved on")
    button(other, "take").click()
    expect_news(other, WAITING)
    run_jobs()
    tab.evaluate("dispatchEvent(new Event('focus'))")
    for page in (tab, other):
        expect(page.locator(".rp-lines li")).to_have_count(3)
        expect(button(page, "take")).to_be_visible()
    assert fresh(hand_game).actions == ["take", "take"]


def test_the_table_says_what_the_bots_turn_waits_for(tab, sit, run_jobs):
    sit()
    tab.goto(sit()[1])
    expect_news(tab, "No worker is running")
    expect_news(tab, "1 match is ahead in the queue")
    expect(tab.locator(".rp-choices .spinner")).to_be_hidden()
    report_alive("busy", 1, "full")
    expect_news(tab, "Waiting for a worker. 1 match is ahead in the queue")
    run_jobs()
    expect(button(tab, "take")).to_be_visible()
    expect(tab.locator(".rp-choices")).not_to_contain_text(WAITING)


def test_rivals_finished_totals_stay_on_the_table(tab, sit, run_jobs):
    hand_game, address = sit(play_to=1000)
    for _ in range(24):
        run_jobs()
        hand_games.move(hand_game, "take", len(fresh(hand_game).actions))
    run_jobs()
    tab.goto(address)
    *_, state = states(fresh(hand_game).record())
    expect(tab.locator(".rp-round")).to_have_text("Round 2 · until a total is above 1,000")
    rivals = [f"{total}+?" for total in state.totals[1:]]
    expect(tab.locator("[data-score]")).to_have_text([str(state.scores()[0]), *rivals])


@pytest.mark.parametrize(("name", "players"), [("no-thanks", 7), ("menorah", 4)])
def test_the_largest_tables_can_be_played_on_a_phone(tab, sit, run_jobs, name, players):
    _, address = sit(name, players)
    run_jobs()
    tab.set_viewport_size(PHONE)
    tab.goto(address)
    expect(tab.locator("[data-action]").first).to_be_visible()
    expect_all_on_screen(tab)
    assert scale(tab) >= 0.65


def test_a_click_brings_only_the_frames_that_are_new(tab, hand_game, run_jobs):
    button(tab, "pass").click()
    expect_news(tab, WAITING)
    run_jobs()
    expect(button(tab, "take")).to_be_visible(timeout=20_000)
    seen = len(fresh(hand_game).actions)
    with tab.expect_response(lambda response: response.request.method == "POST") as sent:
        button(tab, "take").click()
    assert [frame["move"] for frame in sent.value.json()["table"]["reel"]["frames"]] == [
        seen,
        seen + 1,
    ]
