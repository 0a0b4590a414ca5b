"""A teacher runs an event in Chromium, on a real site with a real worker."""

import csv
import zipfile

from playwright.sync_api import expect

from tests.arena.fairplay.programs import DISGUISED, ORIGINAL
from tests.arena.web.competitions.browsing import enter, file, follow, press, saved, sign_in

SITE_SETTINGS = {"ARENA_LADDER": "off"}
ROSTER = "Class list\n\nSTUDENT ID;Name\n001;Zoë One\n002;Student Two\n003;=Student Three\n"


def create_competition(page):
    follow(page, "New competition")
    page.get_by_label("Name", exact=True).fill("Class Cup")
    page.get_by_label("Deadline", exact=True).fill("2100-07-01T17:00")
    page.get_by_label("People on the roster").check()
    page.get_by_label("Knockout").check()
    page.get_by_label("Hide the finals").check()
    page.get_by_text("Length of the finals").click()
    page.get_by_label("Games per match").fill("12")
    press(page, "Create competition")
    deadline = page.locator("#course time")
    expect(deadline).to_have_attribute("datetime", "2100-07-01T11:30:00+00:00")
    expect(deadline).to_contain_text("5:00")


def import_roster(page):
    """Returns each person's code."""
    follow(page, "Import a roster")
    for text in (ROSTER + "002;Someone Else\n", ROSTER):
        page.get_by_label("Roster file").set_input_files(file("class.csv", text.encode("cp1252")))
        page.get_by_role("button", name="Preview", exact=True).click()
        if text != ROSTER:
            expect(page.get_by_role("alert")).to_contain_text("Row 7. Has the same student ID")
    press(page, "Import: 3 new")
    follow(page, "Personal codes")
    expect(page.locator(".slips code")).to_have_count(3)
    return page.locator(".slips code").all_inner_texts()


def test_an_event_runs_from_creation_to_export(live_site, page, tmp_path):
    zone = {"timezoneId": "Asia/Kolkata"}
    page.context.new_cdp_session(page).send("Emulation.setTimezoneOverride", zone)
    page.on("dialog", lambda dialog: dialog.accept())
    teacher, cup = live_site.add_user("teacher", True), f"{live_site.url}/competitions/class-cup/"
    sign_in(page, live_site.url, teacher)

    create_competition(page)
    codes = import_roster(page)
    follow(page, "Grading", "Add an assessment")
    page.get_by_label("Name").fill("Basics")
    page.get_by_label("house/random").check()
    page.get_by_label("Games").fill("24")
    press(page, "Add assessment")
    expect(page.locator("#sheet")).to_contain_text("Zoë One")
    teachers_session = page.context.cookies()

    enter(page, live_site.url, "student01", codes[0], ORIGINAL)
    enter(page, live_site.url, "student02", codes[1], DISGUISED)
    students_session = page.context.cookies()

    page.context.add_cookies(teachers_session)
    page.goto(cup + "manage/")
    press(page, "Start the finals now")
    expect(page.get_by_role("button", name="Reveal: Final")).to_be_visible()
    expect(page.locator("#phase")).to_have_text("Finished")
    page.context.add_cookies(students_session)
    page.goto(cup + "rounds/")
    expect(page.locator(".bracket")).to_have_text("Final To be revealed")

    page.context.add_cookies(teachers_session)
    page.goto(cup + "manage/")
    press(page, "Reveal: Final")
    follow(page, "Bracket")
    expect(page.locator(".table-card")).to_contain_text("student02")
    follow(page, "Manage", "Fair play", "Compare")
    page.locator(".sides").get_by_text("worth = 1.5").click()
    expect(page.locator(".sides :target")).to_contain_text("chip_value: float")
    page.get_by_role("link", name="Disqualify…").last.click()
    expect(page.get_by_role("row", name="student02")).to_contain_text("out")
    page.get_by_label("Reason").fill("Copied")
    press(page, "Disqualify")
    follow(page, "Grading")
    expect(page.get_by_role("row", name="Zoë One")).to_contain_text("pass")

    follow(page, "Desk")
    with saved(page, page.get_by_label("Grading sheet, CSV"), tmp_path).open(
        encoding="utf-8-sig"
    ) as sheet:
        rows = [(row["name"], row["passes"], row["remark"]) for row in csv.DictReader(sheet)]
    assert rows == [
        ("Zoë One", "1", ""),
        ("Student Two", "0", "Disqualified"),
        ("'=Student Three", "0", "Has not joined"),
    ]
    with zipfile.ZipFile(saved(page, page.get_by_label("Final sources, ZIP"), tmp_path)) as sources:
        code = {sources.read(name).decode() for name in sources.namelist() if name != "index.csv"}
    assert code == {ORIGINAL, DISGUISED}
    verified = live_site.run("verify", saved(page, page.get_by_label("Archive"), tmp_path))
    assert verified.returncode == 0, verified.stdout + verified.stderr
