"""Pages say what they really wait for, and when they have lost the site."""

from playwright.sync_api import expect

from arena.competitions import entering
from arena.grading import assessments
from arena.lifecycle import control, progress
from arena.matches import queue
from arena.matches.models import Match
from arena.matches.workers import report_alive
from arena.operations.heartbeats import note_scheduler_alive
from arena.ratings.needs import MATCHES_TO_BENCH
from arena.standings.models import Rating
from tests.arena.competitions import events
from tests.arena.competitions.events import CAREFUL
from tests.arena.web.helpers import DESK

WAITING = [DESK, DESK + "grading/", "/competitions/cup/standings/", "/competitions/cup/rounds/"]


def test_the_pages_of_finals_name_what_holds_them_up(client, organiser):
    client.force_login(organiser)
    cup, _ = events.with_entries(organiser, "knockout", [CAREFUL] * 4)
    assessments.add_assessment(cup, organiser, "A", assessments.possible_opponents(cup)[:1], 50)
    control.start(cup, organiser)
    progress.advance_all()

    def saying(words):
        return [path for path in [*WAITING, "/screen/cup/"] if words in client.get(path).text]

    assert len(saying("No worker is running")) == 5
    report_alive("worker", 1, "test")
    assert len(saying("No scheduler is running")) == 5
    note_scheduler_alive()
    assert saying("is running") == []
    control.pause(cup, organiser)
    assert len(saying("have paused")) == 5
    control.cancel(cup, organiser)
    assert len(saying("was cancelled")) == 5
    for promise in ("being played", "to come", "Still in", "To be decided", "queued", "· failed"):
        assert saying(promise) == [], promise


def test_the_desk_counts_uploads_that_are_being_checked(client, organiser, owner):
    client.force_login(organiser)
    cup, _ = events.with_entries(organiser, "swiss", [CAREFUL])
    version = entering.enter_bot(owner, cup, "late", "bot.py", CAREFUL)
    assert "with 1 bot, and 1 upload still being checked?" in client.get(DESK).text
    queue.cancel(Match.objects.all())
    assert "could not play the trial games" in client.get(f"/bots/{version.bot_id}/").text


def test_with_no_worker_and_then_no_site_the_pages_say_so(new_site, browser):
    site = new_site(ARENA_LADDER="off")
    web = site.serve("web")
    operator = site.add_user("operator", True, "--operator")
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{site.url}/accounts/login/?next=/editor/")
        page.locator("[name=login]").fill(operator.username)
        page.locator("[name=password]").fill(operator.password)
        page.locator("[name=password]").press("Enter")
        page.get_by_role("button", name="Try it").click()
        expect(page.locator("#result")).to_contain_text("No worker is running", timeout=60_000)
        page.get_by_role("button", name="Submit").click()
        expect(page.locator("#progress")).to_contain_text("No match is ahead", timeout=60_000)
        site.start("worker")
        site.start("beat")
        expect(page.locator("#progress")).to_contain_text("passed its check", timeout=60_000)

        page.clock.install()
        page.goto(f"{site.url}/operations/")
        green, lost = page.get_by_text("All parts are running"), page.locator(".lost-site")
        expect(green).to_be_visible(timeout=60_000)
        context.set_offline(True)
        page.clock.run_for(5000)
        expect(lost).to_contain_text("cannot be reached", timeout=60_000)
        context.set_offline(False)
        page.clock.run_for(5000)
        expect(lost).to_be_hidden(timeout=60_000)
        web.terminate()
        web.wait()
        page.clock.run_for(5000)
        expect(lost).to_be_visible(timeout=60_000)
        expect(green).to_be_hidden()


def test_the_start_question_tells_of_an_extension_that_is_still_open(client, organiser):
    client.force_login(organiser)
    cup, _ = events.with_entries(organiser, "swiss", [CAREFUL])
    for hours, told in [(-1, False), (7, True)]:
        cup.members.update(extension=events.hours(hours))
        assert ("Play will wait 6\xa0hours" in client.get(DESK).text) == told


def test_a_benched_bot_is_not_said_to_play(client, organiser):
    cup, _ = events.with_entries(organiser, "swiss", [CAREFUL] * 2)
    bot = cup.entries.entrants().first().bot
    Rating.objects.create(
        pool=cup.ladder, version=bot.playing, played=36, faulty_matches=MATCHES_TO_BENCH
    )
    client.force_login(organiser)
    assert "1 bot is benched" in client.get(DESK).text
    entries = client.get(DESK + "entries/").text
    assert (entries.count("1 is benched"), entries.count("1 plays")) == (1, 1)
    client.force_login(bot.owner)
    assert "version 1 is benched" in client.get("/competitions/cup/").text
