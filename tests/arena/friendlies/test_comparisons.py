import pytest

from arena.errors import Refused, TooMany
from arena.friendlies import comparisons, progress
from arena.matches.models import OPEN, Match
from arena.matches.queue import MatchSettings
from arena.matches.workers import report_alive
from tests.arena.standings.ladders import finish, ready_version

SETTINGS = MatchSettings("no-thanks")


@pytest.fixture
def comparison(owner, version):
    greedy = ready_version(version.bot, b"def act(view):\n    return 'take'\n")
    started = comparisons.start(owner, SETTINGS, 3, greedy, version)
    started.opponents = ["starter"]
    started.save()
    report_alive("worker", 1, "test")
    return started


def test_real_matches_bring_a_verdict_and_leave_nothing_open_or_sealed(comparison, run_jobs):
    run_jobs()
    comparison.refresh_from_db()
    assert (comparison.status, comparison.conclusion.verdict) == ("finished", "worse")
    assert not Match.objects.filter(status__in=OPEN).exists()
    assert not Match.objects.filter(sealed=True).exists()


def test_both_versions_get_the_same_deals_which_stay_secret_until_both_have_played(comparison):
    progress.advance_all()
    progress.advance_all()
    first, second = comparison.batches.all()
    assert bytes(first.new.seed) == bytes(first.old.seed) != bytes(second.new.seed)
    for match, sealed in [(first.new, True), (first.old, False)]:
        finish(match, [[1, 2, 3]] * match.games)
        progress.advance_all()
        assert Match.objects.get(pk=first.new_id).sealed == sealed


def test_it_ends_undecided_when_the_budget_is_spent(comparison):
    progress.advance_all()
    batch = comparison.batches.first()
    for match in (batch.new, batch.old):
        match.seconds = 120
        finish(match, [[1, 2, 3], [3, 2, 1], [2, 1, 3]])
    progress.advance_all()
    comparison.refresh_from_db()
    assert (comparison.status, comparison.conclusion.verdict) == ("finished", "undecided")
    assert comparison.conclusion.more_games > 0


def test_a_match_that_the_platform_gave_up_on_fails_it(comparison):
    progress.advance_all()
    Match.objects.filter(pk=comparison.batches.first().old_id).update(status="failed")
    progress.advance_all()
    comparison.refresh_from_db()
    assert comparison.status == "failed" and not Match.objects.filter(status__in=OPEN).exists()


def test_a_person_runs_one_at_a_time(comparison, owner):
    with pytest.raises(TooMany):
        comparisons.start(owner, SETTINGS, 3, comparison.old, comparison.new)
    comparisons.stop(comparison)
    assert comparisons.start(owner, SETTINGS, 3, comparison.old, comparison.new).status == "running"


def test_the_same_version_twice_or_a_senseless_margin_is_refused(comparison, outsider):
    with pytest.raises(Refused, match="two different"):
        comparisons.start(outsider, SETTINGS, 3, comparison.old, comparison.old)
    with pytest.raises(Refused, match="margin"):
        comparisons.start(outsider, SETTINGS, 3, comparison.new, comparison.old, float("nan"))
