"""A newcomer's first minutes, in Chromium, on a real site with a real worker and sandbox."""

import re

import pytest
from playwright.sync_api import expect

BROKEN = 'def act(view):\n    print("<b>thinking</b>")\n    return view.chips + 1\n'
MENDED = 'def act(view):\n    return "take" if view.card - view.pot < 12 else "pass"\n'


def write(page, code):
    page.locator(".editor .ace_content").click()
    page.keyboard.press("ControlOrMeta+A")
    page.keyboard.insert_text(code)


@pytest.mark.pitfall("same code, different rank")
def test_from_sign_up_through_the_editor_to_a_rating_and_a_replay(page, live_site):
    page.goto(live_site.url)
    page.get_by_role("link", name="Write a bot").click()
    editor, result = page.locator(".editor .ace_content"), page.locator("#result")
    expect(editor).to_contain_text("def act(view")

    write(page, BROKEN)
    page.get_by_role("link", name="Sign up to try it").click()
    page.get_by_label("Username").fill("student01")
    page.get_by_label("Password").fill("a long enough phrase")
    page.get_by_role("button", name="Sign up").click()
    expect(editor).to_contain_text("view.chips + 1")

    page.get_by_role("button", name="Try it").click()
    expect(result).to_contain_text("bot.py, line 3: TypeError")
    expect(result).to_contain_text("<b>thinking</b>")
    expect(page.locator(".fault-line")).to_be_visible()

    write(page, MENDED)
    page.reload()
    expect(editor).to_contain_text("view.pot < 12")
    editor.click()
    page.keyboard.press("ControlOrMeta+Enter")
    expect(result).to_contain_text("printed nothing")
    expect(result.get_by_role("button", name="Pause")).to_be_visible()

    page.get_by_label("Bot's name").fill("first-bot")
    page.get_by_role("button", name="Submit").click()
    # Nothing reloads the page from here on: it has to update by itself.
    expect(page.locator(".stats")).to_contain_text(re.compile(r"Elo\D*\d+\s*±\d+"))
    expect(page.locator("#about")).to_contain_text(re.compile(r"Rank\s*\d of 7"))

    page.locator(".matches tr", has_text="Ladder").get_by_role("link").last.click()
    page.get_by_role("link", name="Watch the replay").click()
    expect(page).to_have_url(re.compile(r"/matches/\d+/games/1/"))
    expect(page.locator("main")).to_contain_text("student01/first-bot@1")

    page.get_by_role("link", name="Ladders").click()
    expect(page.locator("tr.mine")).to_contain_text("first-bot")

    page.get_by_role("link", name="Write a bot").click()
    expect(editor).to_contain_text("def act(view")
    expect(editor).not_to_contain_text("view.pot < 12")
