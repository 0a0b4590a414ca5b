from datetime import timedelta

import pytest
from django.db.models import F

from arena.competitions import configuring, entering, membership, teams
from arena.grading import assessments
from arena.lifecycle import control
from arena.matches import queue, stored
from arena.matches.models import Match
from arena.matches.workers import report_alive
from arena.milestones import progress
from arena.milestones.models import Run
from arena.milestones.reports import figures
from tests.arena.competitions import events
from tests.arena.competitions.events import CAREFUL, CRASHING, GREEDY, fresh
from tests.arena.milestones import classes
from tests.arena.milestones.classes import attempt, report, step, upload, waiting_versions


@pytest.fixture
def cup(organiser):
    return events.create(organiser, deadline=events.hours(48), team_size=2)


def test_a_bot_that_is_there_already_climbs_the_steps_and_stops_once_it_is_clear(
    cup, organiser, owner, run_jobs
):
    entry = events.enter(cup, owner)
    easy = step(cup, organiser)
    step(cup, organiser, "Hard", "starter", 100)
    step(cup, organiser, "Secret", games=3, practice=False)
    assert [each.state for each in report(entry).attempts] == ["waiting"] * 2
    run_jobs()
    found = report(entry)
    assert [(each.state, each.verdict, each.passed) for each in found.attempts] == [
        ("done", "above", True),
        ("done", "below", False),
    ]
    assert all(each.run.played <= 48 for each in found.attempts)
    assert found.next is found.attempts[1] and found.quota.left == 19
    lost = found.next.games_to_learn_from[0]
    assert stored.outcomes(Match.objects.get(pk=lost.match)).ranks[lost.number - 1, 0] > 1

    events.play_out(cup, run_jobs)
    run_jobs(until=lambda: fresh(easy).finished_at)

    def deals(matches):
        return [str(game.shuffles) for match in matches for game in stored.records(match)]

    practised = deals(Match.objects.filter(kind=Match.Kind.PRACTICE))
    assert len(set(practised)) >= len(practised) / cup.players
    assert set(practised).isdisjoint(deals(easy.pool.matches.all()))
    assert [each.passed for each in report(entry).attempts] == [True, False]


def test_a_new_pass_mark_goes_on_from_the_games_played(cup, organiser, owner, run_jobs):
    entry, basics = events.enter(cup, owner), step(cup, organiser, "B", "starter", 2, 96)
    run_jobs()
    run = attempt(entry).run
    assert (run.games, attempt(entry).passed) == (24, True)
    assessments.set_pass_mark(basics, organiser, 100)
    assert (attempt(entry).state, attempt(entry).passed) == ("done", False)
    run_jobs()
    assert fresh(run).games == 24
    assessments.set_pass_mark(basics, organiser, run.result)
    assert (attempt(entry).state, attempt(entry).passed) == ("running", None)
    run_jobs()
    assert (attempt(entry).run, attempt(entry).state) == (run, "done")
    assert 24 < fresh(run).games <= 96


def test_other_opponents_or_limits_begin_a_new_run_that_costs_no_quota(
    cup, organiser, owner, run_jobs
):
    configuring.update_competition(cup, organiser, practice_per_day=1)
    rival, entry = classes.reference(cup, organiser, GREEDY), events.enter(cup, owner)
    step(cup, organiser, opponent=rival, games=6)
    run_jobs()
    newer = entering.upload_version(organiser, rival, "bot.py", CAREFUL)
    events.pass_check(newer)
    assert (attempt(entry).state, attempt(entry).run) == ("waiting", None)
    run_jobs()
    assert attempt(entry).run.opponents == [newer.pk] * 2
    configuring.update_competition(cup, organiser, limits={"time_ms": 900})
    run_jobs()
    assert attempt(entry).run.matches.first().limits["time_ms"] == 900
    assert list(Run.objects.order_by("pk").values_list("uses_quota", flat=True)) == [1, 0, 0]


def test_a_step_waits_for_its_reference_bot(cup, organiser, owner):
    version = assessments.add_reference(cup, organiser, "rival", "bot.py", GREEDY)
    entry = events.enter(cup, owner)
    step(cup, organiser, opponent=version.bot)
    progress.advance_all()
    assert not waiting_versions() and "An opponent is not ready" in report(entry).notice
    events.pass_check(version)
    progress.advance_all()
    assert waiting_versions() == [entry.version]


def test_a_newer_version_takes_the_place_of_one_that_waits(cup, organiser, owner, run_jobs):
    entry = events.enter(cup, owner)
    first = entry.version
    step(cup, organiser, games=6)
    progress.advance_all()
    skipped, last = upload(entry), upload(entry, CRASHING)
    progress.advance_all()
    assert waiting_versions() == [last] and not skipped.runs.exists()
    assert "Only the version that plays" in report(entry, first).notice
    run_jobs()
    assert (attempt(entry).run.result, attempt(entry).run.faults) == (0, 6)
    assert attempt(entry).games_to_learn_from[0].fault
    entering.go_back_to(owner, first)
    run_jobs()
    assert attempt(entry).run == first.runs.get() and report(entry).quota.left == 18


def test_a_team_shares_a_quota_and_its_latest_version_is_tested_when_that_returns(
    cup, organiser, owner, teammate, run_jobs
):
    configuring.update_competition(cup, organiser, practice_per_day=1)
    teams.join_team(teammate, cup, teams.create_team(owner, cup, "Team").code)
    step(cup, organiser, games=3)
    step(cup, organiser, "Second", games=3)
    entry, other = events.enter(cup, owner), events.enter(cup, teammate, name="other")
    run_jobs()
    assert (attempt(entry).state, attempt(other).state) == ("done", "over-quota")
    entering.retire(teammate, other.bot)
    upload(entry)
    latest = upload(entry, user=teammate)
    run_jobs()
    held = report(entry)
    assert held.attempts[0].is_earlier and not latest.runs.exists()
    assert held.quota.back_at == Run.objects.earliest("pk").created_at + timedelta(hours=24)
    assert "is tested then" in held.notice
    configuring.update_competition(cup, organiser, deadline=events.hours(2))
    assert "after your deadline" in report(entry).notice
    Run.objects.update(created_at=F("created_at") - timedelta(hours=24))
    run_jobs()
    assert [each.run.version for each in report(entry).attempts] == [latest] * 2


def test_practice_ends_at_each_owners_own_deadline(cup, organiser, owner, outsider):
    report_alive("test", 1, "test")
    late, extended = events.enter(cup, outsider), events.enter(cup, owner)
    membership.extend(owner.memberships.get(), organiser, events.hours(72))
    step(cup, organiser)
    progress.advance_all()
    assert len(waiting_versions()) == 2
    events.pass_deadline(cup)
    control.start(cup, None)
    progress.advance_all()
    assert waiting_versions() == [extended.version]
    assert report(late).notice == "Practice ended at the deadline."
    owner.memberships.update(extension=events.hours(-0.1))
    progress.advance_all()
    assert not waiting_versions()


@pytest.mark.parametrize(
    "stop",
    [
        lambda cup, entry, actor: control.pause(cup, actor),
        lambda cup, entry, actor: control.cancel(cup, actor),
        lambda cup, entry, actor: entering.withdraw(entry, actor),
        lambda cup, entry, actor: cup.assessments.update(practice=False),
        lambda cup, entry, actor: assessments.remove_assessment(cup.assessments.get(), actor),
    ],
)
def test_matches_that_are_of_no_use_leave_the_queue(cup, organiser, owner, stop):
    entry = events.enter(cup, owner)
    step(cup, organiser)
    progress.advance_all()
    assert waiting_versions()
    stop(cup, entry, organiser)
    progress.advance_all()
    assert not waiting_versions()


def test_a_platform_failure_is_not_the_bots_and_play_goes_on_after_a_retry(
    cup, organiser, owner, run_jobs
):
    entry = events.enter(cup, owner)
    step(cup, organiser, games=3)
    progress.advance_all()
    classes.open_practice().update(status=Match.Status.FAILED)
    progress.advance_all()
    assert not waiting_versions() and "no fault of the bot" in report(entry).notice
    queue.retry(Match.objects.all())
    run_jobs()
    assert attempt(entry).state == "done"


def test_repeated_games_count_once_and_end_the_run(organiser, owner, run_jobs):
    settings = {"game": "four-in-a-row", "players": 2, "options": {"opening": 0}}
    cup = events.create(organiser, **settings)
    leftmost = b"def act(view):\n    return view.legal_actions[0]\n"
    entry = events.enter(cup, owner, leftmost)
    step(cup, organiser, "B", classes.reference(cup, organiser, leftmost), 50, 2000)
    run_jobs()
    run = attempt(entry).run
    assert run.has_many_repeats and run.games - run.repeats == 2 and run.played <= 48
    assert (attempt(entry).verdict, run.result) == ("close", 50) and run.low < 10


@pytest.mark.parametrize(
    ("result", "low", "high", "words"),
    [
        (58.2, 54.4, 61.9, "58% (54 to 62)"),
        (59.7, 56, 63, "59.7% (56 to 63)"),
        (63, 59.6, 66.2, "63% (59.6 to 66)"),
    ],
)
def test_rounding_never_crosses_the_pass_mark(result, low, high, words):
    assert figures(Run(result=result, low=low, high=high), 60) == words
