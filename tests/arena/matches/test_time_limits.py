"""Unrated work ends in time, and no bot is blamed for that."""

import pytest

from arena.api.matches import described
from arena.friendlies import comparisons, progress
from arena.jobs.heartbeat import Heartbeat
from arena.jobs.playing import play_next
from arena.jobs.time_limits import TimeLimit
from arena.matches import pace, results, stored
from arena.matches.models import Match
from arena.matches.queue import MatchSettings, create_match, request_check
from arena.matches.specs import spec_of
from arena.submissions.models import Version
from bots.match import Limits
from tests.arena.matches.helpers import NO_THANKS, claim_next, queue_match, version_of

pytestmark = pytest.mark.django_db
Kind = Match.Kind
PATIENT = MatchSettings("no-thanks", limits=Limits(time_ms=3_600_000))
SLEEPER = b"import time\ndef act(view):\n    time.sleep(50)\n"


def played(referee, match):
    assert play_next(referee, Heartbeat("worker"))
    return Match.objects.get(pk=match.pk)


@pytest.mark.parametrize("game", ["no-thanks", "menorah"])
@pytest.mark.parametrize(
    ("kind", "limits", "games"),
    [
        (Kind.TRY, ["ENOUGH_SECONDS"], 3),
        (Kind.CHALLENGE, ["ENOUGH_SECONDS", "PLENTY_SECONDS"], 1),
        (Kind.PRACTICE, ["ENOUGH_SECONDS", "PLENTY_SECONDS"], 3),
        (Kind.GRADING, ["ENOUGH_SECONDS", "PLENTY_SECONDS", "LONGEST_SECONDS"], 6),
    ],
)
def test_a_match_that_is_cut_short_has_the_first_of_its_games(
    referee, monkeypatch, game, kind, limits, games
):
    for name in limits:
        monkeypatch.setattr(pace, name, 0)
    match = played(referee, create_match(kind, MatchSettings(game), ["random"] * 3, 6))
    assert (match.games, match.games_planned) == (games, 6 if games < 6 else None)
    match.games = 6
    whole = [each.record.actions for each in referee.play(spec_of(match)).games]
    assert [record.actions for record in stored.records(match)] == whole[:games]


def test_the_person_is_told(referee, owner, client, monkeypatch):
    monkeypatch.setattr(pace, "ENOUGH_SECONDS", 0)
    match = played(referee, queue_match(Kind.CHALLENGE, games=24, requested_by=owner))
    client.force_login(owner)
    assert "cut short after 3 of 24 games" in client.get(f"/matches/{match.pk}/").text
    assert described([match])[0]["games_planned"] == 24


@pytest.mark.parametrize(
    ("limit", "source", "said"),
    [
        ("PLENTY_SECONDS", b"def act(view):\n    return 'take'\n", "The others were left out"),
        ("LONGEST_SECONDS", SLEEPER, "with no fault so far"),
    ],
)
def test_a_lawful_slow_bot_passes_its_check(referee, owner, monkeypatch, limit, source, said):
    monkeypatch.setattr(pace, limit, 0.2 * (source == SLEEPER))
    version = version_of(owner, source)
    played(referee, request_check(version, PATIENT, 3))
    version.refresh_from_db()
    assert version.status == "ready" and said in version.message


def test_stalling_does_not_hide_a_fault_from_the_check(referee, owner):
    version = version_of(owner, b"def act(view):\n    raise KeyError\n")
    request_check(version, NO_THANKS, 3)
    limit = TimeLimit(match := claim_next("worker"))
    referee.play(spec_of(match), on_game=limit.note)
    assert limit.give_up() and not limit.give_up()
    version.refresh_from_db()
    assert version.status == "rejected" and "(crash)" in version.message


def test_a_game_without_an_end_is_stopped(referee, owner, monkeypatch):
    monkeypatch.setattr(pace, "LONGEST_SECONDS", 0.1)
    monkeypatch.setattr("arena.jobs.time_limits.budget_seconds", lambda *_: 0.1)
    seats = [version_of(owner, SLEEPER), "random", "random"]
    tried = played(referee, create_match(Kind.TRY, PATIENT, seats, 3))
    assert tried.cancelled and "No bot is at fault" in tried.why_cancelled
    practice = played(referee, create_match(Kind.PRACTICE, PATIENT, seats, 3))
    assert (practice.status, practice.cancelled) == ("failed", False)
    assert "stopped after" in practice.error


def test_a_comparison_counts_the_games_that_both_versions_played(referee, owner):
    new, old = (version_of(owner, name=name) for name in "ab")
    Version.objects.update(status="ready")
    new.status = old.status = "ready"
    comparison = comparisons.start(owner, NO_THANKS, 3, new, old)
    progress.advance_all()
    Match.objects.update(games=6)
    for most in (3, 6):
        match = claim_next("worker")
        result = referee.play(spec_of(match), is_enough=lambda games, _: games >= most)  # noqa: B023
        assert results.accept(match, result)
    progress.advance_all()
    comparison.refresh_from_db()
    assert comparison.conclusion.games == 3
