"""Closing, freezing, pausing, and what happens when the platform fails."""

from copy import copy
from datetime import timedelta

import pytest
from django.utils import timezone

from arena.competitions import entering, membership
from arena.competitions.models import Competition, Member
from arena.errors import Refused
from arena.finals.models import Table
from arena.finals.state import tables_of
from arena.lifecycle import alerts, control, progress
from arena.lifecycle.estimates import estimate
from arena.matches.models import OPEN, Match
from arena.matches.queue import create_match
from arena.submissions.models import Version
from tests.arena.competitions import events
from tests.arena.competitions.events import CAREFUL, GREEDY, fresh


def status_after_a_step(competition):
    progress.advance_all()
    return fresh(competition).status


def test_the_finals_start_by_themselves_at_the_deadline(organiser):
    cup, _ = events.with_entries(organiser, "swiss", [CAREFUL], deadline=events.hours(1))
    assert status_after_a_step(cup) == "open" and cup in Competition.objects.practising()
    events.pass_deadline(cup)
    assert cup not in Competition.objects.practising()
    assert status_after_a_step(cup) == "running"


def test_without_auto_start_the_finals_wait_for_the_organiser(organiser):
    cup = events.create(organiser, auto_start=False)
    events.pass_deadline(cup)
    assert (status_after_a_step(cup), cup.phase) == ("open", "closed")


@pytest.mark.parametrize(("passes", "frozen"), [(True, 2), (False, 1)])
def test_an_upload_in_time_is_frozen_if_its_late_check_passes(organiser, owner, passes, frozen):
    cup = events.create(organiser)
    entry = events.enter(cup, owner)
    last = entering.upload_version(owner, entry.bot, "bot.py", GREEDY)
    control.start(cup, organiser)
    assert status_after_a_step(cup) == "starting"
    events.pass_check(last, passes)
    assert status_after_a_step(cup) == "running"
    assert fresh(entry).frozen.number == frozen


@pytest.mark.parametrize("extended", [False, True])
def test_an_upload_in_time_counts_though_the_scheduler_gets_the_lock_first(
    organiser, owner, monkeypatch, extended
):
    cup = events.create(organiser, deadline=events.hours(1))
    entry, last_moment = events.enter(cup, owner), cup.deadline
    if extended:
        last_moment = events.hours(2)
        membership.extend(membership.member_of(owner, cup), organiser, last_moment)

    def at(seconds):
        monkeypatch.setattr(timezone, "now", lambda: last_moment + timedelta(seconds=seconds))

    at(0.5)
    assert status_after_a_step(cup) == "starting"
    at(-0.1)
    events.pass_check(entering.upload_version(owner, entry.bot, "bot.py", GREEDY))
    at(6)
    assert (status_after_a_step(cup), fresh(entry).frozen.number) == ("running", 2)


def test_the_finals_wait_for_an_extension(organiser, owner):
    cup, _ = events.with_entries(organiser, "swiss", [CAREFUL], deadline=events.hours(1))
    membership.extend(membership.join(owner, cup), organiser, events.hours(2))
    events.pass_deadline(cup)
    assert status_after_a_step(cup) == "starting"
    late = events.enter(cup, owner)
    Member.objects.filter(user=owner).update(extension=events.hours(-0.1))
    assert status_after_a_step(cup) == "running" and fresh(late).frozen


def test_seeding_follows_the_practice_ladder(organiser, run_jobs):
    cup, (weak, strong) = events.with_entries(organiser, "knockout", [GREEDY, CAREFUL])
    seats = [weak.bot.playing, strong.bot.playing, cup.entries.get(bot__name="guide").bot.playing]
    create_match(Match.Kind.LADDER, cup.match_settings(), seats, 12, pool=cup.ladder)
    run_jobs()
    unrated = events.enter(cup, "latecomer")
    control.start(cup, organiser)
    progress.advance_all()
    assert list(cup.entries.finalists()) == [strong, weak, unrated]


def test_a_scheduler_that_was_overtaken_changes_nothing(organiser, run_jobs):
    cup, _ = events.with_entries(organiser, "swiss", [CAREFUL] * 4, swiss_rounds=2)
    control.start(cup, organiser)
    stale = []
    while fresh(cup).status != "finished":
        stale.append(Competition.objects.get(pk=cup.pk))
        progress.advance_all()
        for view in stale:
            progress.advance(copy(view))
        run_jobs(until=lambda: not cup.finals.matches.filter(status__in=OPEN).exists())
    assert (cup.rounds.count(), cup.finals.matches.count()) == (2, 4)
    assert cup.final_standings.count() == cup.audit_events.filter(action="freeze").count() == 1


def test_a_step_that_dies_midway_leaves_no_half_drawn_round(organiser, run_jobs, monkeypatch):
    cup, _ = events.with_entries(organiser, "round-robin", [CAREFUL] * 4)
    control.start(cup, organiser)
    with monkeypatch.context() as patch:
        patch.setattr(Table.objects, "bulk_create", lambda tables: 1 / 0)
        progress.advance_all()
    assert not cup.rounds.exists() and "cannot move" in fresh(cup).alert
    events.play_out(cup, run_jobs)
    assert (tables_of(cup).count(), cup.alert) == (4, "")


def test_nothing_is_played_while_paused(organiser, run_jobs):
    cup, _ = events.with_entries(organiser, "round-robin", [CAREFUL] * 3)
    control.start(cup, organiser)
    progress.advance_all()
    control.pause(cup, organiser)
    run_jobs()
    assert (fresh(cup).phase, cup.finals.matches.get().status) == ("paused", "queued")
    control.resume(cup, organiser)
    events.play_out(cup, run_jobs)


def test_cancelling_empties_the_queue_and_cannot_be_undone(organiser):
    cup, _ = events.with_entries(organiser, "round-robin", [CAREFUL] * 4)
    control.start(cup, organiser)
    progress.advance_all()
    control.cancel(cup, organiser)
    assert status_after_a_step(cup) == "cancelled" and cup.published_seed is None
    assert not Match.objects.filter(status__in=OPEN).exists()
    for step in (control.start, control.resume, control.cancel):
        with pytest.raises(Refused, match="cancelled"):
            step(cup, organiser)


@pytest.mark.pitfall("game that never started")
def test_a_failed_match_alerts_once_and_holds_back_the_final_standings(
    organiser, run_jobs, mailoutbox, settings, django_capture_on_commit_callbacks
):
    settings.ARENA_HAS_MAIL = True
    organiser.email = "organiser@example.org"
    organiser.save()
    cup, _ = events.with_entries(organiser, "round-robin", [CAREFUL] * 4)
    control.start(cup, organiser)
    progress.advance_all()
    failed = cup.finals.matches.earliest("pk")
    Match.objects.filter(pk=failed.pk).update(status="failed")
    with django_capture_on_commit_callbacks(execute=True):
        run_jobs()
    assert fresh(cup).status == "running" and f"Match {failed.pk} " in cup.alert
    assert [mail.to for mail in mailoutbox] == [[organiser.email]]
    assert alerts.retry_failed(cup, organiser) == 1
    events.play_out(cup, run_jobs)
    assert cup.alert == "" and {row.games for row in events.rows(cup)} == {18}


def test_a_check_that_cannot_be_played_alerts_too(organiser, owner):
    cup = events.create(organiser)
    entering.enter_bot(owner, cup, "bot", "bot.py", CAREFUL)
    Match.objects.update(status="failed")
    control.start(cup, organiser)
    assert status_after_a_step(cup) == "starting" and "could not be played" in cup.alert


def test_the_estimate_grows_with_measured_cpu_and_runs_down_to_nothing(organiser, run_jobs):
    cup, _ = events.with_entries(organiser, "round-robin", [CAREFUL] * 4)
    Version.objects.update(cpu_per_game=0.5)
    before = estimate(cup)
    assert (before.matches, before.matches_played, before.games_per_match) == (4, 0, 6)
    assert before.seconds_left == pytest.approx(4 * 6 * 3 * 0.5, abs=2)
    events.play_out(cup, run_jobs)
    after = estimate(cup)
    assert (after.matches_played, after.percent, after.seconds_left) == (4, 100, 0)
