"""Reviews on the site, as the API gives them."""

import io
import json
import zipfile
from datetime import timedelta

import pytest
from django.utils import timezone

import games
from arena.competitions.models import Competition
from arena.jobs.heartbeat import Heartbeat
from arena.jobs.playing import play_next
from arena.matches import claims, stored
from arena.matches.models import REVIEWS, Match, Replay
from arena.matches.sharing import Role
from arena.operations import health, retention
from arena.play import hand_games
from arena.privacy.deletion import delete_account
from arena.reviews import judging
from arena.reviews.models import Review
from games.records import decisions
from tests.arena.api.callers import CUP, Caller
from tests.arena.competitions import events
from tests.arena.matches.helpers import claim_next
from tests.arena.play.test_hand_games import play_out
from tests.arena.reviews.helpers import queue_match


@pytest.fixture
def api(owner):
    return Caller(owner)


@pytest.fixture
def match(version, run_jobs):
    match = queue_match(version)
    run_jobs()
    return events.fresh(match)


def ask(api, subject, **body):
    if isinstance(subject, Match):
        return api.send("post", f"matches/{subject.pk}/reviews/", **body)
    return api.send("post", f"bots/{subject.bot_id}/versions/{subject.number}/reviews/")


def reread(api, asked):
    return api.get(f"reviews/{asked.json()['id']}/")


def refusal(response):
    return response.status_code, response.json()["detail"]


def test_a_review_names_the_bots_own_moves_in_every_seat_that_it_had(api, version, match, run_jobs):
    later = queue_match(version, 1, (version, "guide"))
    run_jobs()
    asked = ask(api, version)
    assert (asked.status_code, asked.json()["status"]) == (201, "queued")
    run_jobs()

    choices = {
        (each.pk, number, len(view.history) + 1): action
        for each in (later, match)
        for number, record in enumerate(stored.records(each), 1)
        for view, action in decisions(record)
        if record.bots[view.seat].startswith(version.label)
    }
    found = reread(api, asked).json()["findings"]
    assert found["moves"] and found["mean_loss"] > 0
    for move in found["moves"]:
        assert choices[move["match"], move["game"], move["move"]] == move["played"] == "take"
        start = f"/matches/{move['match']}/games/{move['game']}/#move={move['move']}"
        assert move["replay"].startswith(start)
    chosen = [(game.match, game.number, len(game.seats)) for game in Review.objects.get().chosen]
    assert chosen == [(later.pk, 1, 2), (match.pk, 1, 1), (match.pk, 2, 1)]
    # Its place in the queue is no match.
    job = Review.objects.get().job_id
    assert api.get(f"matches/{job}/").status_code == 404
    assert job not in [each["id"] for each in api.get("matches/", mine=True).json()["results"]]


def test_a_person_may_review_a_game_played_by_hand(api, owner, outsider, referee, run_jobs):
    game = hand_games.start(owner, games.get("goofspiel"), {}, ["random"], 1)
    match = play_out(game, referee)
    asked = ask(api, match)
    run_jobs()
    review = reread(api, asked).json()
    assert (review["bot"], review["status"]) == (None, "finished")
    assert all(move["move"] % 2 == 0 for move in review["findings"]["moves"])
    assert review["findings"]["decisions"]
    assert reread(Caller(outsider), asked).status_code == 404


def test_what_cannot_be_reviewed_says_why(api, owner, cup, version, run_jobs):
    assert "has no game that you can watch" in refusal(ask(api, version))[1]
    twin = events.fresh(events.enter(cup, "rival").bot).playing
    match = queue_match(version, 1, (twin, "guide"))
    assert "is not there yet" in refusal(ask(api, match))[1]
    run_jobs()
    assert "games 1 to 1" in refusal(ask(api, match, game=2))[1]
    assert f"0 for {version.label}." in refusal(ask(api, match, position=1))[1]
    assert refusal(ask(api, twin))[0] == 403
    assert "Choose whose play" in refusal(ask(Caller(cup.organisers.get()), match))[1]

    asked = ask(api, match)
    Replay.objects.all().delete()
    run_jobs()
    assert reread(api, asked).json()["why_failed"] == "The replays expired while it waited."
    assert "has expired" in refusal(ask(api, match))[1]


@pytest.mark.pitfall
def test_hidden_games_are_not_reviewed_and_hide_their_reviews(api, organiser, cup, version, match):
    asked, boss = ask(api, match, game=1), Caller(organiser)
    Competition.objects.filter(pk=cup.pk).update(hide_practice=True)
    by_organiser = ask(boss, version)
    assert by_organiser.status_code == 201

    assert ask(api, match).status_code == 404
    assert "has no game that you can watch" in refusal(ask(api, version))[1]
    assert reread(api, asked).status_code == reread(api, by_organiser).status_code == 404
    assert api.get("reviews/").json()["results"] == exported(api) == []

    Match.objects.filter(pk=match.pk).update(sealed=True)
    assert ask(boss, match).status_code == 403
    assert ask(boss, version).status_code == 400
    assert reread(boss, by_organiser).status_code == 404


def test_an_organiser_can_turn_reviews_off(api, organiser, version, match):
    switched = Caller(organiser).send("patch", CUP, allow_reviews=False)
    assert switched.json()["allow_reviews"] is False
    off = (400, "The organisers of Cup have turned reviews off.")
    assert refusal(ask(api, match)) == refusal(ask(api, version)) == off


def test_asking_again_is_free_and_anything_else_counts(api, version, match):
    first = ask(api, match, game=1).json()["id"]
    ask(api, match, game=2)
    assert ask(api, match, game=1).json()["id"] == first
    assert refusal(ask(api, match)) == (
        429,
        "The limit for reviews is 2 at a time. Wait until one of yours has finished.",
    )
    for _ in range(10):
        Match.objects.filter(REVIEWS).update(status=Match.Status.FAILED)
        assert ask(api, match, game=1).json()["id"] != first
    assert "12 an hour" in refusal(ask(api, match))[1]


def test_a_review_goes_between_quick_and_slow_checks_and_leaves_ladders_a_slot(api, version, match):
    ask(api, match)
    assert not claim_next("test", Role.RATED_ONLY)
    assert [queue.waiting for queue in health.measure().queues] == [0, 1]
    slow = queue_match(version, kind=Match.Kind.CHECK, priority=claims.Priority.SLOW)
    quick = queue_match(version, kind=Match.Kind.CHECK)
    claimed = [claim_next("test", Role.EXPRESS) for _ in range(3)]
    assert claimed == [quick, Review.objects.get().job, slow]


def test_a_review_is_handed_back_by_a_stopping_worker_and_ends_when_too_long(
    api, match, referee, monkeypatch
):
    asked = ask(api, match)
    play_next(referee, Heartbeat("test"), stopping=lambda: True)
    assert reread(api, asked).json()["status"] == "queued"
    monkeypatch.setattr(judging, "LONGEST_SECONDS", -1)
    play_next(referee, Heartbeat("test"))
    assert "It took too long" in reread(api, asked).json()["why_failed"]


def exported(api):
    archive = zipfile.ZipFile(io.BytesIO(api.get("me/export/").getvalue()))
    return json.loads(archive.read("account.json"))["reviews"]


def test_reviews_are_exported_expire_and_go_with_the_account(
    api, owner, organiser, version, match, run_jobs
):
    old, recent = ask(api, match, game=1), ask(api, match, game=2)
    run_jobs()
    long_ago = timezone.now() - timedelta(days=31)
    Match.objects.filter(review=old.json()["id"]).update(created_at=long_ago)
    retention.prune()
    (review,) = exported(api)
    assert review["findings"]["mean_loss"] == reread(api, recent).json()["findings"]["mean_loss"]

    ask(Caller(organiser), version)
    running = claim_next("test")
    store = judging.judge(running, lambda: False)
    delete_account(owner)
    assert not store()
    assert not Review.objects.exists() and not Match.objects.filter(REVIEWS).exists()
    assert stored.records(match)
