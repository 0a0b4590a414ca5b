"""Rulings stay with the person, and only an organiser undoes them."""

import json

import pytest

from arena.competitions import entering, membership, organisers, teams
from arena.competitions.models import Member
from arena.errors import Refused
from arena.finals import rulings
from arena.grading import assessments
from arena.grading.sheet import sheet
from arena.lifecycle import control
from arena.rosters import members
from arena.submissions.models import Bot
from tests.arena.api.callers import Caller
from tests.arena.competitions import events
from tests.arena.competitions.events import CAREFUL, fresh


def test_only_an_organiser_undoes_an_organisers_withdrawal(organiser, owner):
    cup = events.create(organiser, max_entries=1)
    entry = events.enter(cup, owner)
    entering.retire(owner, entry.bot)
    entering.reactivate(owner, entry.bot)
    entering.withdraw(entry, organiser)
    with pytest.raises(Refused, match="only an organiser"):
        entering.reactivate(owner, entry.bot)
    assert sheet(cup).rows[0].rulings == ["owner/bot was withdrawn by an organiser"]
    another = entering.enter_bot(owner, cup, "another", "bot.py", events.CAREFUL).bot
    with pytest.raises(Refused, match="Withdraw that first"):
        entering.undo_withdrawal(entry, organiser)
    Bot.objects.filter(pk=another.pk).update(retired_at=events.hours(0))
    path = f"/api/v1/competitions/cup/entries/{entry.bot_id}/withdraw/"
    assert Caller(organiser).client.delete(path).json()["retired_at"] is None
    assert [(each.actor, each.action) for each in cup.audit_events.all()[:4]] == [
        (actor, action) for actor in (organiser, owner) for action in ("bring-back", "withdraw")
    ]


def test_a_retired_bot_cannot_be_told_to_play(organiser, owner):
    bot = events.enter(events.create(organiser), owner).bot
    entering.retire(owner, bot)
    with pytest.raises(Refused, match="retired"):
        entering.go_back_to(owner, bot.versions.get())


def test_entering_afresh_gives_no_clean_pass_and_a_ruling_on_the_person_none(
    organiser, owner, run_jobs, client, tmp_path
):
    cup = events.create(organiser, max_entries=1)
    assessments.add_assessment(cup, organiser, "A", assessments.possible_opponents(cup)[:1], 0, 6)
    first, honest = events.enter(cup, owner), events.enter(cup, "honest")
    rulings.disqualify(first, organiser, "Copied")
    entering.retire(owner, first.bot)
    second = events.enter(cup, owner, name="again")
    events.play_out(cup, run_jobs)
    run_jobs()
    row = sheet(cup).rows[0]
    assert (row.entry, row.passes, row.remark) == (second, 1, "Ruling on another bot")
    assert row.rulings == ["owner/bot was disqualified: Copied"]

    assert rulings.preview_disqualify(row.member)[-1].after is None
    rulings.disqualify(row.member, organiser, "Did it again")
    assert events.order(cup) == [honest] and events.verified(cup, tmp_path).problem is None
    client.force_login(organiser)
    line = json.loads(client.get("/competitions/cup/exports/grades.json").getvalue())[0]
    assert (line["A: passed"], line["passes"], line["remark"]) == (False, 0, "Disqualified")
    assert line["rulings"] == (
        "owner was disqualified: Did it again; owner/bot was disqualified: Copied"
    )
    assert "Did it again" in client.get("/competitions/cup/manage/grading/").text

    rulings.reinstate(row.member, organiser, "On appeal")
    assert (bool(fresh(first).disqualified_at), fresh(second).disqualified_at) == (True, None)


def test_a_disqualified_person_finds_no_way_back_in(organiser, owner, teammate):
    cup = events.create(organiser, team_size=2)
    teams.join_team(teammate, cup, teams.create_team(owner, cup, "Team").code)
    shared = events.enter(cup, teammate)
    rulings.disqualify(membership.member_of(owner, cup), organiser, "Copied")
    row = Member.objects.create(competition=cup, on_roster=True, student_id="007")
    membership.join(owner, cup, row.code)
    members.change(row, organiser, {"account": ""})
    for attempt in (
        lambda: events.enter(cup, owner),
        lambda: teams.create_team(owner, cup, "New"),
        lambda: members.remove(membership.member_of(owner, cup), organiser),
    ):
        with pytest.raises(Refused, match="disqualified"):
            attempt()
    assert fresh(row).disqualified_at is None
    assert entering.upload_version(teammate, shared.bot, "bot.py", CAREFUL)
    rulings.disqualify(membership.member_of(teammate, cup), organiser, "Helped")
    assert entering.enterable(teammate) == [] and fresh(shared).disqualified_at


def test_a_co_organiser_cannot_remove_the_creator(organiser, teammate):
    cup = events.create(organiser)
    organisers.add_organiser(cup, organiser, teammate)
    with pytest.raises(Refused, match="created"):
        organisers.remove_organiser(cup, teammate, organiser)
    organisers.remove_organiser(cup, organiser, organiser)
    assert cup.organisers.get() == teammate


def test_a_cancelled_competition_takes_nobody(organiser, owner):
    cup = events.create(organiser, admission="code")
    row = Member.objects.create(competition=cup, on_roster=True)
    control.cancel(cup, organiser)
    for code in (cup.join_code, row.code):
        with pytest.raises(Refused, match="cancelled"):
            membership.join(owner, cup, code)
