from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from arena.matches import claims, queue
from arena.matches.claims import sweep
from arena.matches.models import Match, Pool
from arena.matches.sharing import Role
from tests.arena.matches.helpers import claim_next, let_time_pass, queue_match

pytestmark = pytest.mark.django_db


def test_checks_go_first_then_challenges_then_the_ladder():
    kinds = [Match.Kind.LADDER, Match.Kind.CHALLENGE, Match.Kind.CHECK]
    for kind in kinds:
        queue_match(kind)
    assert [claim_next("worker").kind for _ in kinds] == kinds[::-1]


def test_the_express_slot_leaves_ladder_matches_alone():
    queue_match(Match.Kind.LADDER)
    assert claim_next("worker", Role.EXPRESS) is None


def test_a_long_competition_does_not_hold_up_another():
    long, short = Pool.objects.create(), Pool.objects.create()
    for _ in range(60):
        queue_match(pool=long)
    queue_match(pool=short)
    assert short.pk in {claim_next("worker").pool_id for _ in range(40)}


def test_a_paused_pool_is_not_played():
    queue_match(pool=Pool.objects.create(paused=True))
    assert claim_next("worker") is None
    Pool.objects.update(paused=False)
    assert claim_next("worker")


def test_a_worker_leaves_games_that_it_lacks_to_others():
    queue_match()
    Match.objects.update(game="installed-elsewhere")
    assert claim_next("worker") is None


def test_the_same_key_gives_the_same_match():
    assert queue_match(key="round 1").pk == queue_match(key="round 1").pk


@pytest.mark.pitfall("bots were given the seed")
def test_a_seed_has_256_bits_and_is_new_each_time():
    seeds = {bytes(queue_match().seed) for _ in range(3)}
    assert [len(seed) for seed in seeds] == [32, 32, 32]


@pytest.mark.django_db(transaction=True)
def test_workers_at_once_never_claim_the_same_match():
    queued = [queue_match().pk for _ in range(30)]

    def drain(name):
        try:
            return [match.pk for match in iter(lambda: claim_next(name), None)]
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        assert sorted(pk for claimed in threads.map(drain, "abcd") for pk in claimed) == queued


@pytest.mark.pitfall("killed worker")
def test_an_expired_lease_puts_the_match_back():
    queue_match()
    first = claim_next("killed")
    sweep()
    assert claim_next("other") is None
    let_time_pass()
    sweep()
    assert claim_next("other").attempt == 2
    assert not claims.renew(first)


def test_a_match_that_keeps_failing_is_given_up_until_someone_retries_it():
    match = queue_match()
    for _ in range(claims.MOST_FAILURES):
        let_time_pass()
        claims.fail(claim_next("worker"), "no disk")
    match.refresh_from_db()
    assert (match.status, match.error) == ("failed", "no disk")
    assert queue.retry(Match.objects.all()) == 1
    assert claim_next("worker").failures == 0


def test_a_stopping_worker_hands_its_match_back_without_a_failure():
    queue_match()
    claims.release(claim_next("stopping"))
    assert claim_next("other").failures == 0


def test_a_cancelled_match_loses_its_lease_and_is_not_retried():
    queue_match()
    match = claim_next("worker")
    queue.cancel(Match.objects.all())
    assert not claims.renew(match)
    assert queue.retry(Match.objects.all()) == 0
