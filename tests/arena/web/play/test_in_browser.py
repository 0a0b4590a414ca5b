"""Playing by hand on a real site, whose worker runs the bots."""

import json

import pytest
from playwright.sync_api import expect

from tests.arena.web.browsing import serious_violations

SITE_SETTINGS = {"ARENA_LADDER": "off"}
# The page's own pauses between the bots' moves, ten times shorter.
HURRY = "const wait = setTimeout; window.setTimeout = (run, ms) => wait(run, ms / 10)"


@pytest.fixture(scope="module")
def account(live_site):
    return live_site.add_user("owner")


@pytest.fixture
def deal(page, live_site, account):
    """Starts a game at its smallest table, and gives the buttons of the person's seat."""

    def dealt(game, second_opponent):
        page.add_init_script(HURRY)
        page.emulate_media(reduced_motion="reduce")
        page.goto(f"{live_site.url}/play/?game={game}")
        page.locator("[name=login]").fill(account.username)
        page.locator("[name=password]").fill(account.password)
        page.keyboard.press("Enter")
        page.get_by_label("Opponent 2").select_option(second_opponent)
        page.get_by_label("Opponent 3").select_option("")
        page.get_by_role("button", name="Deal").click()
        return page.locator("[data-action], .rp-choices a")

    return dealt


def test_a_person_plays_to_the_end_and_gets_a_replay(page, deal):
    choices = deal("no-thanks", "house:starter")
    page.get_by_label("Pace of the bots").select_option("8")
    while choices.first.get_attribute("data-action"):
        choices.first.dispatch_event("click")
    shown = page.locator("[data-score]").all_text_contents()
    page.get_by_role("link", name="Watch the replay").click()
    expect(page.get_by_text("Game 1 of 1")).to_be_visible()
    record = json.loads(page.request.get(page.url.split("games/")[0] + "records/").text())
    assert shown == [str(score) for score in record["scores"]]
    assert "owner" in record["bots"]


def test_a_game_survives_a_reload_with_the_rival_behind_a_screen(page, deal):
    choices = deal("menorah", "")
    for _ in range(3):
        choices.first.click()
    expect(choices.first).to_be_visible()
    before = page.locator(".rp-lines").inner_text(), choices.all_inner_texts()
    page.reload()
    expect(choices.first).to_be_visible()
    assert (page.locator(".rp-lines").inner_text(), choices.all_inner_texts()) == before
    expect(page.locator("[data-piece^='menorah']")).to_have_count(1)
    expect(page.locator("[data-score]", has_text="?")).to_have_count(1)
    assert serious_violations(page) == []
