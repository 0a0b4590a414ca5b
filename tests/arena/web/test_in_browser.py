"""The main pages in Chromium, holding the most awkward names that people can give."""

import pytest
from playwright.sync_api import expect

from arena.competitions import entering
from tests.arena.web.browsing import serious_violations, sign_in
from tests.arena.web.helpers import SOURCE, ladder_match

pytestmark = pytest.mark.django_db(transaction=True)

MARKUP = '"><img src=x onerror=alert(1) id=planted>'
NAME = '"><img id=planted>' + "W" * 22


@pytest.fixture
def visit(page, live_server, owner):
    sign_in(page, live_server.url, owner)
    page.emulate_media(reduced_motion="reduce")
    return lambda path: page.goto(live_server.url + path)


def test_pages_are_accessible_fit_a_phone_and_keep_markup_as_text(
    page, visit, owner, ladder, run_jobs
):
    code = f"print({MARKUP!r})\n".encode() + SOURCE
    bot = entering.enter_bot(owner, ladder, NAME, f"{MARKUP}.py", code, note=MARKUP).bot
    entering.upload_version(owner, bot, "bot.py", f"raise Exception({MARKUP!r})".encode())
    run_jobs()
    bot.refresh_from_db()
    match = ladder_match(bot)
    run_jobs()
    with_names = [
        "/ladders/no-thanks/",
        "/my/bots/",
        f"/bots/{bot.pk}/",
        f"/bots/{bot.pk}/versions/2/changes/",
        f"/bots/{bot.pk}/versions/1/statistics/",
        f"/bots/{bot.pk}/versions/2/faults/",
        "/matches/",
        f"/matches/{match.pk}/",
        f"/editor/?bot={bot.pk}",
    ]
    faults = {}
    for path in ["/", "/games/menorah/", "/upload/", "/accounts/", *with_names]:
        page.emulate_media(color_scheme="light")
        page.set_viewport_size({"width": 1440, "height": 900})
        response = visit(path)
        assert "unsafe-" not in response.headers["content-security-policy"]
        assert page.locator("#planted").count() == 0
        assert path not in with_names or NAME in page.locator("main").text_content()
        faults[path] = serious_violations(page)

        page.emulate_media(color_scheme="dark")
        page.set_viewport_size({"width": 390, "height": 800})
        faults[path] += serious_violations(page, runOnly=["color-contrast"])
        if page.evaluate("document.documentElement.scrollWidth") > 390:
            faults[path].append("wider than a phone")
    assert {path: found for path, found in faults.items() if found} == {}


def test_the_editor_completes_fields_and_lets_the_keyboard_out(page, visit, bot):
    visit(f"/editor/?bot={bot.pk}")
    page.wait_for_function("() => ace.require('ace/ext/language_tools')")
    page.locator(".editor .ace_content").click()
    page.keyboard.type("view.cards_l", delay=20)
    expect(page.locator(".ace_autocomplete")).to_contain_text("cards_left")
    page.keyboard.press("Enter")
    expect(page.locator(".editor .ace_content")).to_contain_text("view.cards_left")
    page.keyboard.press("Escape")
    expect(page.get_by_label("Note")).to_be_focused()

    page.get_by_role("button", name="Back to version 1").click()
    page.reload()
    expect(page.locator(".editor .ace_content")).to_contain_text("my private thought")
    expect(page.locator(".editor .ace_content")).not_to_contain_text("cards_left")


def test_a_file_is_tried_and_then_submitted_without_choosing_it_again(
    page, visit, ladder, run_jobs
):
    visit("/upload/")
    file = {"name": "My Bot.py", "mimeType": "text/plain", "buffer": SOURCE}
    page.get_by_label("File").set_input_files(file)
    page.get_by_role("button", name="Try it").click()
    expect(page.locator("#result")).to_contain_text("No worker is running")
    run_jobs()
    expect(page.locator("#result")).to_contain_text("my private thought")
    page.get_by_role("button", name="Submit").click()
    expect(page.locator("#progress")).to_contain_text("has yet to play its trial games")
    run_jobs()
    expect(page.locator("#progress")).to_contain_text("passed its check")


def test_after_back_the_editor_holds_what_was_submitted(page, visit, bot, run_jobs):
    visit(f"/editor/?bot={bot.pk}")
    page.locator(".editor .ace_content").click()
    page.keyboard.type("# the fix")
    page.get_by_role("button", name="Submit").click()
    expect(page.locator("#progress")).to_contain_text("Version 2 has yet to play")
    run_jobs()
    expect(page.locator("#source")).to_have_attribute("href", f"/bots/{bot.pk}/versions/2/")

    page.go_back()
    expect(page.locator("#holds")).to_have_text("Version 2")
    expect(page.locator(".editor .ace_content")).to_contain_text("# the fix")
    page.get_by_role("button", name="Submit").click()
    expect(page.locator("#result")).to_contain_text("the same code as version 2")
    assert bot.versions.count() == 2


def test_a_trial_outlasts_an_outage(browser, live_server, owner, ladder, run_jobs, request):
    page = browser.new_page()  # The usual one fails a test in which a request is lost.
    request.addfinalizer(page.close)
    expect.set_options(timeout=60_000)
    sign_in(page, live_server.url, owner)
    page.goto(f"{live_server.url}/editor/")
    page.get_by_role("button", name="Try it").click()
    expect(page.locator("#result")).to_contain_text("No worker is running")
    page.context.set_offline(True)
    expect(page.locator(".lost-site")).to_be_visible()
    page.context.set_offline(False)
    run_jobs()
    expect(page.locator("#result")).to_contain_text("Open the match")
    expect(page.locator(".lost-site")).to_be_hidden()


def test_after_back_a_filter_shows_the_choice_of_its_rows(page, visit, bot):
    visit(f"/matches/?bot={bot.pk}")
    with page.expect_navigation():
        page.get_by_label("Kind").select_option("challenge")
    page.go_back()
    expect(page.get_by_label("Kind")).to_have_value("")


def test_a_page_says_that_it_waits_for_a_selection_to_end(page, visit, ladder, owner):
    visit(f"/bots/{entering.enter_bot(owner, ladder, 'new', 'bot.py', SOURCE).bot_id}/")
    page.evaluate("getSelection().selectAllChildren(document.querySelector('#progress p'))")
    expect(page.get_by_text("Updates wait")).to_be_visible()
    page.evaluate("getSelection().removeAllRanges()")
    expect(page.get_by_text("Updates wait")).to_be_hidden()


def test_a_chosen_theme_outlasts_the_page(page, visit):
    visit("/start/")
    page.get_by_role("button", name="Switch between light and dark").click()
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
