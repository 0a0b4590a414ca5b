from datetime import timedelta

import pytest
from django.utils import timezone

from arena.errors import Refused, TooMany
from arena.friendlies.challenges import challenge, try_code
from arena.friendlies.quotas import CHALLENGES
from arena.matches.models import Match
from arena.matches.queue import MatchSettings
from arena.standings.models import Rating
from arena.submissions.bots import create_bot
from arena.submissions.models import Version
from arena.submissions.versions import add_version
from tests.arena.standings.ladders import SOURCE, ready_version

SETTINGS = MatchSettings("no-thanks")


def test_a_challenge_is_filled_with_house_bots_played_and_not_rated(
    owner, outsider, version, run_jobs
):
    rival = ready_version(create_bot(outsider, "no-thanks", "theirs"))
    match = challenge(owner, SETTINGS, 4, version, [rival, "random"], games=4)
    run_jobs()
    match.refresh_from_db()
    labels = [seat.label for seat in match.seats.all()]
    assert labels == ["owner/mine@1", "outsider/theirs@1", "house/random", "house/starter"]
    assert match.status == "finished" and not Rating.objects.exists()


@pytest.mark.pitfall("quota missed pending requests")
def test_requests_that_still_wait_count_against_the_quota(owner, outsider, version):
    for _ in range(CHALLENGES.at_once):
        challenge(owner, SETTINGS, 3, version, [])
    with pytest.raises(TooMany, match="at a time"):
        challenge(owner, SETTINGS, 3, version, [])
    assert challenge(outsider, SETTINGS, 3, version, []).requested_by == outsider


def test_the_hourly_quota_says_when_it_frees_up(owner, version):
    for _ in range(CHALLENGES.per_hour):
        challenge(owner, SETTINGS, 3, version, [])
        Match.objects.update(status="finished", created_at=timezone.now() - timedelta(minutes=50))
    with pytest.raises(TooMany, match="in 10 min"):
        challenge(owner, SETTINGS, 3, version, [])
    Match.objects.update(created_at=timezone.now() - timedelta(minutes=61))
    assert challenge(owner, SETTINGS, 3, version, []).is_open


def test_what_cannot_be_played_is_refused(owner, version):
    unchecked = add_version(version.bot, "bot.py", SOURCE)
    other_game = ready_version(create_bot(owner, "menorah", "other"))
    for opponents, games, complaint in [
        ([unchecked], 3, "not passed its check"),
        ([other_game], 3, "another game"),
        (["nobody"], 3, "no such house bot"),
        (["guide"] * 3, 3, "at most 2 opponents"),
        ([], 0, "1 to 120 games"),
    ]:
        with pytest.raises(Refused, match=complaint):
            challenge(owner, SETTINGS, 3, version, opponents, games)
    assert not Match.objects.exists()


def test_a_try_over_the_quota_stores_nothing(owner):
    for _ in range(2):
        assert try_code(owner, SETTINGS, 4, "bot.py", SOURCE).kind == "try"
    with pytest.raises(TooMany):
        try_code(owner, SETTINGS, 4, "bot.py", SOURCE)
    assert Version.objects.count() == 2
