import re

from playwright.sync_api import expect

from arena.matches import stored
from arena.matches.queue import MatchSettings, create_match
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
