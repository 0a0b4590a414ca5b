"""Pages that were left open, or come back to, while something changed."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from arena.accounts import tokens
from arena.competitions import configuring, membership, organisers
from arena.competitions.models import Competition, Member
from arena.grading import assessments
from arena.lifecycle import control, progress
from arena.rosters import members
from tests.arena.competitions import events
from tests.arena.competitions.events import fresh
from tests.arena.web.browsing import press, sign_in
from tests.arena.web.helpers import DESK

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def visit(page, live_server, organiser):
    sign_in(page, live_server.url, organiser)
    page.on("dialog", lambda dialog: dialog.accept())
    zone = {"timezoneId": "Asia/Kolkata"}
    page.context.new_cdp_session(page).send("Emulation.setTimezoneOverride", zone)
    return lambda path: page.goto(live_server.url + path)


def test_a_persons_form_changes_only_what_was_edited(page, visit, organiser, owner, outsider):
    cup = events.create(organiser, deadline=events.hours(1), team_size=2)
    row = Member.objects.create(competition=cup, on_roster=True, name="Zoë")
    visit(f"{DESK}people/{row.pk}/")
    membership.join(owner, cup, row.code)
    members.change(row, organiser, {"team": "Red"})
    page.get_by_label("Extension").fill("2100-07-01T17:00")
    page.get_by_label("Team").fill("Blue")
    press(page, "Save")
    expect(page.locator(".errorlist")).to_contain_text("Someone changed this")
    assert (fresh(row).extension, row.team.name) == (None, "Red")
    press(page, "Save")
    assert (fresh(row).user, row.team.name) == (owner, "Blue")
    assert row.extension == datetime(2100, 7, 1, 11, 30, tzinfo=UTC)
    visit(DESK + "audit/")
    expect(page.get_by_role("row", name="extension")).to_contain_text("until Jul 1, 2100, 5:00")

    visit(f"{DESK}people/{row.pk}/")
    Member.objects.update(extension=events.hours(-1))
    control.start(cup, organiser)
    progress.advance_all()
    page.get_by_label("Team").fill("Green")
    press(page, "Save")
    expect(page.locator(".errorlist")).to_contain_text("can no longer be changed")
    visit(f"{DESK}people/{row.pk}/")
    page.get_by_label("Account").fill("outsider")
    press(page, "Save")
    assert fresh(row).user == outsider and row.extension


def test_settings_and_pass_marks_keep_what_others_changed(page, visit, organiser):
    cup = events.create(organiser, hide_results=True, description="a\nb")
    visit(DESK + "settings/")
    configuring.update_competition(cup, organiser, hide_results=False, limits={"memory_mb": 99})
    page.get_by_text("Game options and limits").click()
    page.get_by_label("CPU per game").fill("700")
    press(page, "Save settings")
    assert not fresh(cup).hide_results and cup.description == "a\nb"
    assert (cup.limits["memory_mb"], cup.limits["time_ms"]) == (99, 700)

    test = assessments.add_assessment(
        cup, organiser, "A", assessments.possible_opponents(cup)[:1], 50
    )
    visit(DESK + "grading/")
    assessments.set_pass_mark(test, organiser, 60)
    press(page, "Change")
    assert fresh(test).pass_mark == 60


def test_choosing_the_other_game_keeps_what_was_typed(page, visit):
    visit("/competitions/new/")
    page.get_by_label("Name", exact=True).fill("Lights")
    page.get_by_label("Deadline", exact=True).fill("2100-07-01T17:00")
    page.get_by_label("Knockout").check()
    page.get_by_label("Start the finals at").uncheck()
    with page.expect_navigation():
        page.get_by_role("link", name="The Menorah Game").click()
    press(page, "Create competition")
    made = Competition.objects.get(slug="lights")
    assert (made.game, made.format, made.auto_start) == ("menorah", "knockout", False)
    assert made.deadline == datetime(2100, 7, 1, 11, 30, tzinfo=UTC)


def test_back_after_a_ruling_says_that_it_was_made(page, visit, organiser, owner):
    entry = events.enter(events.create(organiser), owner)
    visit(f"{DESK}entries/{entry.bot_id}/disqualify/")
    page.get_by_role("link", name="disqualify the person").click()
    page.get_by_label("Reason").fill("Copied")
    press(page, "Disqualify")
    page.go_back()
    page.reload()
    assert fresh(entry).disqualified_at and page.locator(".error-page").count() == 0
    visit(f"{DESK}entries/{entry.bot_id}/disqualify/")
    expect(page.locator(".messages")).to_have_text("owner/bot is already disqualified.")


def test_removing_what_is_gone_is_no_error(client, organiser, owner):
    client.force_login(organiser)
    cup = events.create(organiser)
    organisers.add_organiser(cup, organiser, owner)
    opponents = assessments.possible_opponents(cup)[:1]
    for path, pk in [
        ("/accounts/tokens/{}/revoke/", tokens.create_token(organiser, "Old")[0].pk),
        (DESK + "announcements/", organisers.announce(cup, organiser, "Old").pk),
        (DESK + "organisers/", owner.pk),
        (DESK + "people/{}/", membership.join(owner, cup).pk),
        (DESK + "grading/{}/", assessments.add_assessment(cup, organiser, "A", opponents, 50).pk),
    ]:
        for _ in range(2):
            assert client.post(path.format(pk), {"remove": pk}).status_code == 302, path
    assert cup.audit_events.filter(action__startswith="remove").count() == 3


def test_a_refusal_gives_the_readers_time(page, visit, organiser):
    events.create(organiser, team_size=2)
    visit("/competitions/cup/")
    Competition.objects.update(deadline=datetime(2020, 7, 1, 11, 30, tzinfo=UTC))
    page.locator("main [name=name]").fill("Late")
    with page.expect_navigation():
        page.locator("main [name=name]").press("Enter")
    expect(page.locator(".messages")).to_contain_text("closed on Jul 1, 2020, 5:00")
    visit("/editor/?competition=cup")
    expect(page.locator(".notice.warn")).to_contain_text("closed on Jul 1, 2020, 5:00")


def test_freeing_a_place_says_where_the_marks_went(client, organiser, owner):
    cup = events.create(organiser)
    events.enter(cup, owner)
    cup.members.update(on_roster=True, name="Hal Jo")
    client.force_login(organiser)
    page = client.post(f"{DESK}people/{cup.members.get().pk}/", {"account": ""}, follow=True)
    assert "marks and rulings of owner are now in a row of their own" in page.text
