import re

from playwright.sync_api import expect

from arena.matches import stored
from arena.matches.queue import MatchSettings, create_match
from tests.arena.replays.phones import PHONE, expect_all_on_screen
from tests.arena.web.browsing import serious_violations, sign_in


def test_both_games_replay_at_their_smallest_and_largest_tables(page, live_server, owner, run_jobs):
    sign_in(page, live_server.url, owner)
    page.emulate_media(reduced_motion="reduce")
    for name, players in [("no-thanks", 3), ("no-thanks", 7), ("menorah", 2), ("menorah", 4)]:
        match = create_match(
            "try", MatchSettings(name), ["starter"] * players, 2, requested_by=owner
        )
        run_jobs()
        answer = page.goto(f"{live_server.url}/matches/{match.pk}/games/1/")
        assert "unsafe-inline" not in answer.headers["content-security-policy"]
        page.get_by_label("Next game").click()
        expect(page.get_by_text("Game 2 of 2")).to_be_visible()
        page.keyboard.press("End")
        scores = stored.record(match, 1).scores
        expect(page.locator("[data-score]")).to_have_text([str(score) for score in scores])
        expect(page).to_have_url(re.compile(f"/matches/{match.pk}/games/2/#move="))


def test_an_owner_steps_to_the_traceback_on_an_accessible_page(page, live_server, match, owner):
    sign_in(page, live_server.url, owner)
    page.emulate_media(reduced_motion="reduce")
    page.goto(f"{live_server.url}/matches/{match.pk}/games/2/#move=0")
    expect(page.locator(".rp-insight")).to_contain_text("loading <b>now</b>")
    page.get_by_label("Next decision").click()
    expect(page.locator(".rp-traceback")).to_contain_text("ValueError: private <i>slip</i>")
    page.keyboard.press("End")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert serious_violations(page) == []


def test_the_event_screen_alternates_standings_and_games(page, live_server, match):
    page.clock.install()
    page.emulate_media(reduced_motion="reduce")
    page.goto(f"{live_server.url}/screen/no-thanks/")
    standings, table = page.locator("#screen-standings"), page.locator(".rp-cloth")
    expect(standings).to_contain_text("owner")
    assert serious_violations(page) == []
    page.clock.fast_forward(15_000)
    expect(table).to_be_visible()
    expect(standings).to_be_hidden()
    while table.count() and not page.locator(".rp-winner").count():
        page.clock.run_for(1000)
    page.clock.run_for(9000)
    expect(standings).to_be_visible()


def test_on_a_phone_a_replay_is_whole_and_leads_to_the_rules(page, live_server, owner, run_jobs):
    match = create_match("try", MatchSettings("no-thanks"), ["starter"] * 7, 1, requested_by=owner)
    run_jobs()
    sign_in(page, live_server.url, owner)
    page.set_viewport_size(PHONE)
    page.goto(f"{live_server.url}/matches/{match.pk}/games/1/#move=40")
    expect_all_on_screen(page)
    rules = page.locator("main").get_by_role("link", name="Rules")
    expect(rules).to_have_attribute("href", "/games/no-thanks/")

    page.emulate_media(reduced_motion="reduce")
    page.goto(f"{live_server.url}/matches/{match.pk}/")
    expect(rules).to_have_attribute("href", "/games/no-thanks/")
    page.locator("arena-replay").evaluate("replay => replay.scrollIntoView()")
    expect_all_on_screen(page)
    page.locator(".rp-cloth").click()
    page.keyboard.press("ArrowRight")
    expect(page.locator("arena-replay")).to_have_attribute("data-move", "1")


def test_a_replay_and_the_screen_say_when_the_site_is_lost_and_recover(tab, live_server, match):
    tab.goto(f"{live_server.url}/matches/{match.pk}/games/1/#move=0")
    expect(tab.locator(".rp-cloth")).to_be_visible()
    tab.context.set_offline(True)
    tab.get_by_label("Next game").click()
    expect(tab.locator("arena-replay")).to_contain_text("The site does not answer")
    tab.context.set_offline(False)
    expect(tab.get_by_text("Game 2 of")).to_be_visible()

    tab.goto(f"{live_server.url}/screen/no-thanks/")
    tab.context.set_offline(True)
    tab.get_by_role("button", name="Next").click()
    expect(tab.get_by_text("No game can be shown. The site does not answer")).to_be_visible()
    tab.context.set_offline(False)
    tab.get_by_role("button", name="Next").click()
    expect(tab.locator(".rp-cloth")).to_be_visible()
    expect(tab.get_by_text("No game can be shown")).to_have_count(0)
