from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from arena.accounts.tokens import create_token
from arena.ladders.forecast import Forecast, forecast_for
from arena.ladders.matchmaking import fill
from arena.ladders.open import open_ladder
from arena.matches.models import Match, Worker
from arena.matches.workers import report_alive
from arena.ratings.forecast import Step
from arena.standings.update import update_all
from arena.submissions.models import Version
from benchmarks.forecast import ratios
from tests.arena.competitions.events import person
from tests.arena.ladders.entries import enter, quick_ladder
from tests.arena.standings.ladders import finish


@pytest.fixture
def ladder(db, settings):
    settings.ARENA_LADDER = True
    report_alive("worker", 2, "test")
    return quick_ladder()


def slow_bot(ladder, user, cpu_per_game=0.4):
    version = enter(ladder, user, "slow")
    Version.objects.filter(pk=version.pk).update(cpu_per_game=cpu_per_game)
    return version


def seconds(ladder, version, margin=50):
    (step,) = forecast_for(ladder, version, [margin]).steps
    return step.seconds


def test_a_forecast_is_near_what_the_matchmaker_then_does():
    found = ratios(3, (0.02, 0.03), age=0, level=1500, seed=0)
    assert 0.5 < found[50] < 2 and 0.5 < found[20] < 2


def test_the_wait_follows_the_slots_the_rivals_and_other_competitions(ladder, owner):
    version = slow_bot(ladder, owner)
    alone = seconds(ladder, version)
    report_alive("another", 2, "test")
    assert seconds(ladder, version) == pytest.approx(alone / 2)
    elsewhere = open_ladder("menorah")
    fill(elsewhere, 2)
    assert seconds(ladder, version) == pytest.approx(alone / 2)
    enter(elsewhere, owner, "other")
    fill(elsewhere, 1)
    assert seconds(ladder, version) == pytest.approx(alone)
    for number in range(9):
        slow_bot(ladder, person(f"student{number}"))
    assert seconds(ladder, version) > 8 * alone


def test_the_wait_grows_if_matches_take_longer_than_their_cpu_time(ladder, owner):
    match = finish(fill(ladder, 1, Random(0))[0], [[1, 2, 3, 4]] * 10)
    version = slow_bot(ladder, owner)

    def after_a_match_of(length):
        began = match.finished_at - timedelta(seconds=length)
        Match.objects.filter(pk=match.pk).update(started_at=began)
        return seconds(ladder, version)

    assert after_a_match_of(6) == pytest.approx(3 * after_a_match_of(2))


def test_it_promises_nothing_beyond_a_bots_allowance_or_the_deadline(ladder, owner):
    version = slow_bot(ladder, owner, cpu_per_game=2)
    assert seconds(ladder, version, 50) and seconds(ladder, version, 20) is None
    ladder.deadline = timezone.now() + timedelta(seconds=100)
    assert forecast_for(ladder, version).words == (
        "At the site's present pace: ±100 in about 50 s. "
        "±50 takes about 186 games, and the ladder will stop before that."
    )


def test_there_is_none_while_nothing_plays(ladder, owner):
    version = slow_bot(ladder, owner)
    ladder.paused = True
    ladder.save()
    assert forecast_for(ladder, version).steps == []


def test_the_owner_is_told_on_the_bots_page_and_by_the_api(ladder, owner, client):
    version = slow_bot(ladder, owner)
    assert "±20 in about" not in client.get(f"/bots/{version.bot_id}/").text
    route = f"/api/v1/bots/{version.bot_id}/versions/1/forecast/"
    headers = {"Authorization": f"Token {create_token(owner, 'test')[1]}"}
    (step,) = client.get(f"{route}?margin=30", headers=headers).json()["steps"]
    assert step == {"margin": 30, "games": 516, "seconds": int(seconds(ladder, version, 30))}
    assert client.get(f"{route}?margin=0", headers=headers).status_code == 400
    client.force_login(owner)
    assert "±20 in about 4 min" in client.get(f"/bots/{version.bot_id}/").text


def test_a_wait_is_told_once():
    steps = [Step(100, 40, 1), Step(50, 190, 2), Step(20, 1200, 120)]
    assert Forecast(steps).words.endswith("pace: ±50 in about 5 s, ±20 in about 2 min.")


def test_the_page_of_a_rated_bot_says_why_nothing_plays(ladder, owner, client):
    version = slow_bot(ladder, owner)
    finish(fill(ladder, 1, Random(0))[0], [[1, 2, 3, 4]] * 10)
    update_all()
    client.force_login(owner)
    Worker.objects.all().delete()
    page = client.get(f"/bots/{version.bot_id}/")
    assert page.context["place"].elo and page.text.count("No worker is running") == 1
