"""Estimates, from matches whose times are made up."""

from datetime import timedelta

import pytest
from django.utils import timezone

from arena.competitions import configuring
from arena.competitions.models import Competition
from arena.lifecycle import control, progress
from arena.lifecycle.costs import overhead_of
from arena.lifecycle.estimates import estimate, finalists_of
from arena.lifecycle.outlook import outlook
from arena.matches import queue
from arena.matches.models import OPEN, Match, Worker
from arena.matches.workers import report_alive
from arena.submissions.models import Version
from tests.arena.api.callers import Caller
from tests.arena.competitions import events
from tests.arena.competitions.events import CAREFUL, fresh
from tests.arena.grading.classes import add
from tests.arena.standings.ladders import finish

LONG_AGO = timezone.now() - timedelta(days=1)


def played(match, began, seconds, worker="one"):
    """Its bots used 2 ms each in a game."""
    finish(match, [[1, 2, 3]] * match.games)
    start = LONG_AGO + timedelta(seconds=began)
    times = {"started_at": start, "finished_at": start + timedelta(seconds=seconds)}
    Match.objects.filter(pk=match.pk).update(worker=worker, **times)


@pytest.fixture
def cup(organiser):
    """35 matches in one round, and a worker with one slot."""
    report_alive("one", 1, "test")
    return events.with_entries(organiser, "round-robin", [CAREFUL] * 7)[0]


def play_finals(cup, times):
    if not fresh(cup).plan:
        control.start(cup, None)
        progress.advance_all()
    waiting = cup.finals.matches.filter(status__in=OPEN).order_by("pk")
    for match, time in zip(waiting, times, strict=False):
        played(match, *time)
    return estimate(fresh(cup))


def test_the_time_left_follows_the_rate_with_the_waits_between_matches(cup):
    seen = play_finals(cup, [(3 * number, 2) for number in range(25)])
    assert seen.seconds_left == pytest.approx(10 * 3, rel=0.1)
    report_alive("two", 1, "test")
    assert estimate(cup).seconds_left == pytest.approx(5 * 3, rel=0.1)


@pytest.mark.parametrize(("wait", "is_pause"), [(3600, False), (8, True)])
def test_a_standstill_or_a_pause_is_no_part_of_the_rate(cup, organiser, wait, is_pause):
    if is_pause:
        resumed = LONG_AGO + timedelta(seconds=23.9 + wait)
        cup.audit_events.create(action="resume", created_at=resumed)
    seen = play_finals(cup, [(2 * number + wait * (number > 11), 2) for number in range(25)])
    assert 18 < seen.seconds_left < 20.5


def test_a_slow_worker_that_has_gone_is_forgotten(cup):
    play_finals(cup, [(60 * number, 60, "gone") for number in range(5)])
    assert estimate(cup).seconds_left > 1000
    seen = play_finals(cup, [(300 + 2 * number, 2) for number in range(20)])
    assert seen.seconds_left == pytest.approx(10 * 2, rel=0.1)
    Worker.objects.all().delete()
    assert estimate(cup).workers == 0


def test_the_time_left_runs_down_during_a_long_match(cup):
    before = play_finals(cup, [(600 * number, 600) for number in range(34)]).seconds_left
    running = {"status": "running", "started_at": events.hours(-0.1), "held_until": events.hours(1)}
    cup.finals.matches.filter(status__in=OPEN).update(**running)
    assert estimate(cup).seconds_left == pytest.approx(before - 360, abs=30)


def test_the_overhead_of_a_match_is_learnt_from_checks_and_the_ladder(cup):
    def seconds(match):
        return 0.5 + match.games * (0.01 + 3 * 0.002)

    seats = [entry.bot.playing for entry in finalists_of(cup)[:3]]
    practice = queue.create_match("ladder", cup.match_settings(), seats, 60, pool=cup.ladder)
    for match in (queue.check_of(seats[0]), practice):
        played(match, 0, seconds(match))
    overhead = overhead_of(cup, finalists_of(cup))
    assert (overhead.per_match, overhead.per_game) == pytest.approx((0.5, 0.01), rel=0.01)
    assert estimate(cup).seconds_left == pytest.approx(35 * (0.5 + 6 * (0.01 + 0.003)), rel=0.02)


def test_the_cores_that_are_named_do_halve_it_and_none_halve_a_knockouts_end(cup, organiser):
    Version.objects.update(cpu_per_game=0.4)
    before = estimate(cup)
    report_alive("one", before.left.cores_to_halve, "test")
    assert estimate(cup).seconds_left == pytest.approx(before.seconds_left / 2, rel=0.1)
    configuring.update_competition(cup, organiser, format="knockout")
    left = estimate(cup).left
    assert left.cores_to_halve is None and left.shortest_seconds > left.seconds / 2


def test_the_outlook_has_the_whole_clock_beside_the_entries_as_they_are(cup, organiser):
    configuring.update_competition(cup, organiser, limits={"time_ms": 500})
    Version.objects.update(cpu_per_game=0.05)
    answer = Caller(organiser).get("competitions/cup/progress/").json()
    whole, entered = answer["outlook"]["whole_clock"], answer["outlook"]["as_entered"]
    assert (whole["cpu_per_game"], entered["cpu_per_game"], whole["entries"]) == (0.5, 0.05, 7)
    assert entered["finals"]["seconds"] == answer["seconds_left"]
    assert whole["finals"]["seconds"] == pytest.approx(35 * 6 * 1.5, rel=0.02)
    ladder = whole["all_entries"]["seconds"] / whole["one_newcomer"]["seconds"]
    assert ladder == pytest.approx(7 / 3, rel=0.05)
    assert whole["all_entries"]["cores_to_halve"] == 2
    play_finals(cup, [])
    assert outlook(cup) is None


@pytest.mark.parametrize("page", ["/competitions/new/", "/competitions/cup/manage/settings/"])
def test_the_form_shows_what_is_typed_and_saves_nothing(cup, organiser, client, page):
    client.force_login(organiser)
    shown = client.get(page, {"game": "no-thanks"})
    assert "What the limits mean" in shown.text
    typed = {at.name: at.value() for at in shown.context["form"] if at.value() not in (None, False)}
    typed |= {"name": "Other", "time_ms": 432}

    def answer(**more):
        return client.post(f"{page}?game=no-thanks", typed | more, HTTP_HX_REQUEST="true").text

    assert "432 ms" in answer()
    for wrong in ({"time_ms": "x"}, {"move_ms": 500}, {"players": 99}, {"format": ""}):
        assert "Nothing can be worked out" in answer(**wrong)
    assert Competition.objects.events().get().name == "Cup"


def test_the_outlook_promises_no_precision_that_the_ladder_stops_short_of(cup):
    assert outlook(cup).whole_clock.margin == 50
    cup.limits = {"time_ms": 10_000}
    assert outlook(cup).whole_clock.margin == 75  # 100 games, of the 223 that ±50 takes


def test_the_desk_times_assessments_that_outlast_the_finals(organiser, run_jobs, client):
    cup, _ = events.finished(organiser, run_jobs, "round-robin", [CAREFUL, CAREFUL])
    exam = add(cup)
    client.force_login(organiser)
    assert "The assessments have about" in client.get("/competitions/cup/manage/").text
    run_jobs(until=lambda: fresh(exam).finished_at)
    assert "The assessments have about" not in client.get("/competitions/cup/manage/").text
