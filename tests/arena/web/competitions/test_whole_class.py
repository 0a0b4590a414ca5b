"""The class that opens docs/running-a-competition.md, in Chromium, on a real site.

With ARENA_TEST_PICTURES=docs/images it also takes that page's pictures.
"""

import os
import re
from pathlib import Path

from playwright.sync_api import expect

from arena.cli.demo.entrants import BOTS
from tests.arena.web.competitions.browsing import enter, file, follow, press, saved, sign_in

SITE_SETTINGS = {"ARENA_LADDER": "off"}
FROM_CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Essay (310),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"One, Student",901,00041,s1,AI 101,9.00,90
"Two, Student",902,00042,s2,AI 101,7.00,70
"Three, Student",903,00043,s3,AI 101,,
"Student, Test",999,,0123456789abcdef0123456789abcdef01234567,AI 101,,
"""
TO_CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Beats random,Beats starter,AI 101 total
Points Possible,,,,,4,6,10
"One, Student",901,00041,s1,AI 101,4,6,8.5
"Two, Student",902,00042,s2,AI 101,4,0,4
"Three, Student",903,00043,s3,AI 101,0,0,0
"""
# So far from the pass marks, on one side or the other, that no deals could change a verdict.
WEAK = "def act(view):\n    return 'take' if view.pot >= 4 else 'pass'\n"
STRONG = BOTS["milkman"]


def picture(part, name):
    if folder := os.environ.get("ARENA_TEST_PICTURES"):
        part.screenshot(path=Path(folder, f"class-{name}.png"))


def import_class(page):
    """Returns each person's code."""
    follow(page, "Import a roster")
    page.get_by_label("Roster file").set_input_files(file("grades.csv", FROM_CANVAS.encode()))
    press(page, "Preview")
    expect(page.get_by_role("main")).to_contain_text("Not read: Essay (310), Current Score")
    expect(page.get_by_role("main")).to_contain_text("Row 7. Is Canvas's test student")
    picture(page.locator("main form"), "list")
    press(page, "Import: 3 new")
    follow(page, "Personal codes")
    expect(page.locator(".slips code")).to_have_count(3)
    return page.locator(".slips code").all_inner_texts()


def add_step(page, opponent, pass_mark, points):
    follow(page, "Grading", "Add an assessment")
    page.get_by_label("Name").fill(f"Beats {opponent}")
    page.get_by_label(f"house/{opponent}").check()
    page.get_by_label("Games").fill("240")
    page.get_by_label("Pass mark").fill(str(pass_mark))
    page.get_by_label("Points", exact=True).fill(str(points))
    page.get_by_label("Practice").check()
    press(page, "Add assessment")


def test_a_class_goes_from_canvas_through_practice_and_finals_back_to_canvas(
    live_site, page, tmp_path
):
    page.set_viewport_size({"width": 1040, "height": 800})
    page.on("dialog", lambda dialog: dialog.accept())
    home, main = f"{live_site.url}/competitions/ai-101/", page.get_by_role("main")
    sign_in(page, live_site.url, live_site.add_user("teacher", True))
    follow(page, "New competition")
    page.get_by_label("Name", exact=True).fill("AI 101")
    page.get_by_label("People on the roster").check()
    page.get_by_label("Round robin").check()
    page.get_by_text("Length of the finals").click()
    page.get_by_label("Games per match").fill("12")
    press(page, "Create competition")
    codes = import_class(page)
    add_step(page, "random", 60, 4)
    add_step(page, "starter", 50, 6)
    sessions = {"teacher": page.context.cookies()}

    def become(name, address):
        page.context.add_cookies(sessions[name])
        page.goto(home + address)

    for name, code, source in [("student01", codes[0], STRONG), ("student02", codes[1], WEAK)]:
        enter(page, live_site.url, name, code, source)
        sessions[name] = page.context.cookies()
    become("student02", "")
    step = page.locator(".practice [aria-current=step]")
    result = re.compile(r"Beats starter.*% \([\d.]+ to [\d.]+\); you need 50", re.S)
    expect(step).to_contain_text(result)
    expect(step.locator("a[href*='/matches/']").first).to_be_visible()
    expect(page.locator(".practice")).not_to_contain_text("so far")
    picture(page.locator(".practice"), "practice")

    become("teacher", "manage/")
    follow(page, "Progress")
    for name, stage in {"One": "Passed", "Two": "Not yet", "Three": "Not joined"}.items():
        expect(page.get_by_role("row", name=f"{name}, Student")).to_contain_text(stage)
    picture(page.locator("#class"), "progress")
    follow(page, "Desk")
    press(page, "Start the finals now")
    expect(page.locator("#phase")).to_have_text("Finished")
    follow(page, "Grading")
    expect(page.locator("#sheet")).not_to_contain_text("to come")
    page.get_by_role("row", name="One, Student").get_by_role("link", name="Adjust").click()
    page.locator("[name=points]").fill("-1.5")
    page.get_by_label("Reason").fill("The report was a day late")
    page.get_by_label("Comment").fill("Good use of cards that only suit you.")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("row", name="One, Student")).to_contain_text("8.5")
    picture(page.locator("#sheet"), "sheet")

    become("student01", "")
    expect(main.get_by_role("link", name="Marks", exact=True)).to_have_count(0)
    become("teacher", "manage/grading/")
    press(page, "Release marks")
    expect(page.get_by_role("button", name="Take back")).to_be_visible()
    become("student01", "")
    follow(page, "Marks")
    expect(page.locator(".own-marks")).to_contain_text(re.compile(r"8\.5 of 10.*a day late", re.S))
    picture(page.locator(".own-marks"), "marks")
    become("student02", "marks/")
    expect(page.locator(".total")).to_have_text("4 of 10")
    expect(main).not_to_contain_text("a day late")

    become("teacher", "manage/")
    follow(page, "Gradebook")
    canvas = page.get_by_role("region", name="Canvas")
    picture(canvas, "gradebook")
    link = canvas.get_by_role("link", name="Every column")
    assert saved(page, link, tmp_path).read_text("utf-8-sig") == TO_CANVAS
