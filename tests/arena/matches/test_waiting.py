import pytest

from arena.matches.models import Match, Pool
from arena.matches.waiting import NO_WORKER, why_waiting
from arena.matches.workers import report_alive
from tests.arena.matches.helpers import claim_next, let_time_pass, queue_match

pytestmark = pytest.mark.django_db


def test_a_match_counts_only_those_that_go_before_it():
    ladder, other = Pool.objects.create(), Pool.objects.create()
    kinds = [Match.Kind.TRY, Match.Kind.CHECK, Match.Kind.TRY]
    queue_match(pool=other)
    matches = [*map(queue_match, kinds), queue_match(pool=ladder), queue_match(pool=ladder)]
    assert why_waiting(matches[1]) == f"{NO_WORKER} No match is ahead in the queue."
    report_alive("worker", 1, "test")
    assert [why_waiting(match).removeprefix("Waiting for a worker. ") for match in matches] == [
        "1 match is ahead in the queue.",
        "No match is ahead in the queue.",
        "2 matches are ahead in the queue.",
        "3 matches are ahead in the queue.",
        "4 matches are ahead in the queue.",
    ]


def test_a_match_is_being_played_only_while_its_worker_holds_it():
    report_alive("worker", 1, "test")
    queue_match()
    match = claim_next("worker")
    assert why_waiting(match) == "It is being played."
    let_time_pass()
    assert "broke off" in why_waiting(match)


def test_a_pause_or_a_missing_game_is_named():
    report_alive("worker", 1, "test")
    match = queue_match(pool=Pool.objects.create(paused=True))
    assert "paused" in why_waiting(match)
    match.game = "gone"
    assert "gone is no longer installed" in why_waiting(match)
