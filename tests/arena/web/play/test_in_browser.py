"""Playing by hand on a real site, whose worker runs the bots."""

import json

import pytest
from playwright.sync_api import expect

from tests.arena.web.replays.browsing import serious_violations

SITE_SETTINGS = {"ARENA_LADDER": "off"}
# The page's own pauses between the bots' moves, ten times shorter.
HURRY = "const wait = setTimeout; window.setTimeout = (run, ms) => wait(run, ms / 10)"


@pytest.fixture(scope="module")
def account(live_site):
    return live_site.add_user("owner")


@pytest.mark.parametrize("game", ["no-thanks", "menorah"])
def test_a_person_plays_through_a_reload_to_a_replay(page, live_site, account, game):
    page.add_init_script(HURRY)
    page.emulate_media(reduced_motion="reduce")
    page.goto(f"{live_site.url}/play/?game={game}")
    page.locator("[name=login]").fill(account.username)
    page.locator("[name=password]").fill(account.password)
    page.keyboard.press("Enter")
    smallest = "" if game == "menorah" else "house:starter"
    page.get_by_label("Opponent 2").select_option(smallest)
    page.get_by_label("Opponent 3").select_option("")
    page.get_by_role("button", name="Deal").click()
    choices = page.locator("[data-action], .rp-choices a")
    choices.first.click()

    expect(choices.first).to_be_visible()
    before = page.locator(".rp-lines").inner_text(), choices.all_inner_texts()
    page.reload()
    expect(choices.first).to_be_visible()
    assert (page.locator(".rp-lines").inner_text(), choices.all_inner_texts()) == before
    expect(page.locator("[data-score]", has_text="?")).to_have_count(
        page.locator(".rp-mat").count() - 1
    )
    assert serious_violations(page) == []

    page.get_by_label("Pace of the bots").select_option("8")
    while choices.first.get_attribute("data-action"):
        choices.first.dispatch_event("click")
    shown = page.locator("[data-score]").all_text_contents()
    page.get_by_role("link", name="Watch the replay").click()
    expect(page.get_by_text("Game 1 of 1")).to_be_visible()
    record = json.loads(page.request.get(page.url.split("games/")[0] + "records/").text())
    assert shown == [str(score) for score in record["scores"]]
    assert "owner" in record["bots"]
