"""The editor's drafts and the upload page's file, which only a browser holds."""

import os

import pytest
from playwright.sync_api import expect

from arena.competitions import entering
from arena.submissions.versions import uploaded_data
from tests.arena.standings.ladders import ready_version
from tests.arena.web.browsing import sign_in
from tests.arena.web.helpers import SOURCE

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def visit(page, live_server, owner):
    sign_in(page, live_server.url, owner)
    return lambda path: page.goto(live_server.url + path)


def code(page):
    return page.locator(".editor .ace_content")


def write(page, text):
    code(page).click()
    page.keyboard.insert_text(text)


def test_each_version_has_its_own_draft(page, visit, bot):
    ready_version(bot, b"# abandoned\n" + SOURCE)
    visit(f"/editor/?bot={bot.pk}")
    write(page, "# drafted")
    visit(f"/bots/{bot.pk}/versions/1/")
    page.get_by_role("button", name="Play this version").click()
    page.get_by_role("link", name="Edit", exact=True).click()
    expect(code(page)).to_contain_text("my private thought")
    assert "#" not in page.locator("#id_code").input_value()
    expect(page.locator("#holds")).to_have_text("Version 1")

    page.get_by_role("link", name="A draft from version 2").click()
    expect(code(page)).to_contain_text("# drafted")
    expect(page.locator("#holds")).to_have_text("Version 2, with your changes")
    page.get_by_role("button", name="Submit").click()
    expect(page.locator("#progress")).to_contain_text("Version 3")
    page.wait_for_function("() => !Object.keys(localStorage).some((key) => /^draft/.test(key))")


def test_a_draft_that_names_no_version_is_offered_and_displaces_nothing(page, visit, bot, owner):
    visit("/start/")
    page.evaluate("(key) => localStorage.setItem(key, '# old')", f"draft:{owner.pk}:bot={bot.pk}")
    visit(f"/editor/?bot={bot.pk}")
    write(page, "# new")
    for text in ("# old", "# new"):
        page.get_by_role("button", name="An older draft").click()
        page.reload()
        expect(code(page)).to_contain_text(text)
    page.get_by_role("button", name="Back to version 1").click()
    page.get_by_role("button", name="An older draft").click()
    expect(page.locator("#other-drafts")).to_be_hidden()
    page.reload()
    expect(code(page)).to_have_text("# old")


def test_a_rejection_arrives_beside_the_code_and_marks_its_line(page, visit, bot, owner, run_jobs):
    entering.upload_version(owner, bot, "bot.py", b"def act(view):\n    1 / 0\n")
    visit(f"/editor/?bot={bot.pk}")
    run_jobs()
    for _ in range(2):
        expect(page.locator("#result")).to_contain_text("bot.py, line 2: ZeroDivisionError")
        expect(page.locator(".editor-bar")).to_contain_text("rejected")
        expect(page.locator(".fault-line")).to_be_visible()
        page.reload()


@pytest.mark.parametrize(("button", "first"), [("Submit", SOURCE), ("Try it", b"")], ids=["1", "2"])
def test_a_file_that_was_saved_again_is_asked_for_again(page, visit, bot, tmp_path, button, first):
    file = tmp_path / "mine.py"
    file.write_bytes(first)
    os.utime(file, (0, 10**9))
    visit(f"/upload/?bot={bot.pk}")
    page.get_by_label("File").set_input_files(file)
    page.get_by_label("Note").fill("typed with care")
    page.get_by_role("button", name="Try it").click()
    expect(page.locator("#result .notice")).to_be_visible()
    file.write_bytes(SOURCE + b"# saved again")
    page.get_by_role("button", name=button).click()
    expect(page.locator("#file-changed")).to_be_visible()

    page.get_by_label("File").set_input_files(file)
    expect(page.locator("#file-changed")).to_be_hidden()
    page.get_by_role("button", name="Submit").click()
    expect(page.locator("#progress")).to_contain_text("Version 2")
    version = bot.versions.last()
    assert (version.note, uploaded_data(version)) == ("typed with care", file.read_bytes())


def test_a_trial_outlives_a_reload_until_the_code_is_submitted(page, visit, bot, run_jobs):
    visit(f"/editor/?bot={bot.pk}")
    write(page, "# tried")
    page.get_by_label("Note").fill("typed with care")
    page.get_by_role("button", name="Try it").click()
    result = page.locator("#result")
    expect(result).to_contain_text("in the queue")
    page.reload()
    run_jobs()
    for _ in range(2):
        expect(result.get_by_role("link", name="Open the match")).to_be_visible()
        page.reload()
    expect(page.get_by_label("Note")).to_have_value("typed with care")
    page.get_by_role("button", name="Submit").click()
    expect(page.locator("#progress")).to_contain_text("Version 2")
    page.go_back()
    assert page.evaluate("history.state") is None


def test_a_new_bots_name_outlives_a_reload(page, visit, bot):
    visit("/editor/?game=no-thanks")
    page.locator("#id_name").fill("annbot")
    page.reload()
    expect(page.locator("#id_name")).to_have_value("annbot")
