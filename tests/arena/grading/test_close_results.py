"""A result with the pass mark inside its interval gets more games."""

from dataclasses import replace
from random import Random

import pytest

import games
from arena import installed_games
from arena.grading import assessments
from arena.grading.models import ExtraMatch
from arena.grading.progress import games_to_come
from arena.grading.results import measure
from arena.lifecycle import alerts, progress
from arena.matches import stored
from arena.matches.models import OPEN, Match
from arena.privacy.deletion import delete_account
from benchmarks.close_results import simulate
from benchmarks.repeats import Field
from tests.arena.competitions import events
from tests.arena.competitions.events import CAREFUL, CRASHING, fresh
from tests.arena.grading.classes import add, column, finish

# Six games leave this inside the interval of a bot that wins, and outside that of one that loses.
HIGH = 95


@pytest.fixture
def cup(organiser):
    cup, entries = events.with_entries(organiser, "swiss", [CAREFUL, CAREFUL, CRASHING])
    finish(cup, dict.fromkeys(entries, 1))
    return cup


def add_seeded(cup, *arguments, **settings):
    test = add(cup, "Basics", *arguments, **settings)
    test.seed = bytes(32)
    test.save()
    return test


def lengths(test):
    return [grade.games for grade in test.grades.order_by("entry")]


def test_close_results_play_the_same_further_deals_up_to_the_budget(cup, run_jobs):
    test = add_seeded(cup, HIGH, extra_matches=2)
    run_jobs(
        until=lambda: ExtraMatch.objects.count() == 2 and column(cup, "total")["student03"] == 0
    )
    assert column(cup, "total") == {"student01": None, "student02": None, "student03": 0}
    assert games_to_come(cup, 3) == 12
    assert not test.pool.matches.filter(sealed=False).exists()

    run_jobs()
    assert lengths(test) == [18, 18, 6] and None not in column(cup, "total").values()
    assert not test.pool.matches.filter(sealed=True).exists()
    one, other = (
        [
            str(record.shuffles)
            for pk in grade.match_ids()
            for record in stored.records(Match.objects.get(pk=pk))
        ]
        for grade in test.grades.order_by("entry")[:2]
    )
    assert one == other and len(set(one)) == 3 * len(set(one[:6]))


def test_a_finished_assessment_goes_on_only_when_a_change_leaves_a_result_close(
    cup, organiser, run_jobs, monkeypatch
):
    test = add_seeded(cup, HIGH)
    run_jobs()
    assessments.change_assessment(fresh(test), organiser, pass_mark=96, points=5)
    assert test.finished_at and lengths(test) == [6, 6, 6]
    narrow = test.grades.latest("entry").high

    with monkeypatch.context() as patch:
        patch.setattr(installed_games, "find", lambda _: replace(games.get(cup.game), rules=2))
        assessments.change_assessment(test, organiser, extra_matches=2)
        assert test.finished_at

    assessments.change_assessment(test, organiser, pass_mark=0, extra_matches=1)
    run_jobs()
    assert lengths(test) == [6, 6, 6] and test.grades.latest("entry").high > narrow
    assessments.set_pass_mark(test, organiser, HIGH)
    run_jobs()
    assert fresh(test).finished_at and lengths(test) == [12, 12, 6]


@pytest.mark.parametrize("event", ["smaller budget", "deleted account", "failed match"])
def test_nothing_is_left_waiting_for_an_extra_match(cup, organiser, run_jobs, event):
    test = add_seeded(cup, HIGH, extra_matches=1)
    run_jobs(until=ExtraMatch.objects.exists)
    extra = ExtraMatch.objects.earliest("pk")
    if event == "smaller budget":
        assessments.change_assessment(test, organiser, extra_matches=0)
    elif event == "deleted account":
        delete_account(extra.grade.entry.bot.owner)
    else:
        Match.objects.filter(pk=extra.match_id).update(status=Match.Status.FAILED)
        progress.advance_all()
        assert f"Match {extra.match_id} could not be played" in fresh(cup).alert
        assert alerts.retry_failed(cup, organiser) == 1
    run_jobs()
    assert fresh(test).finished_at and not test.pool.matches.filter(status__in=OPEN).exists()
    assert fresh(extra.grade).games == (12 if event == "failed match" else 6)


def test_an_extra_match_that_repeats_the_first_narrows_nothing():
    field = Field(Random(1), [0, 0], openings=49)
    first = field.play([0, 1], range(20))
    once, twice = measure([first], 3), measure([first, first], 3)
    assert twice == replace(once, games=80, repeats=40)
    further = measure([first, field.play([0, 1], range(20, 49))], 3)
    assert further.high - further.low < once.high - once.low


def test_the_interval_holds_wherever_play_stops_and_would_not_unwidened():
    assert simulate(60, 4, 600, games=120).covered >= 0.95
    assert simulate(60, 4, 600, games=120, looks=1).covered < 0.92
