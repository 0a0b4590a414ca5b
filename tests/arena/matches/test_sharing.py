"""Who gets a slot, and when the express slot changes hands."""

from collections import Counter

import pytest

from arena.jobs import giving_way
from arena.jobs.giving_way import Lookout
from arena.jobs.heartbeat import Heartbeat
from arena.jobs.playing import play_next
from arena.matches import claims, nudges
from arena.matches.claims import Claimant
from arena.matches.models import Match, Pool, Priority
from arena.matches.queue import MatchSettings, create_match, request_check
from arena.matches.sharing import Line, Role, Turns, roles
from arena.matches.waiting import why_waiting
from arena.matches.workers import report_alive
from bots.match import Limits
from tests.arena.matches.helpers import NO_THANKS, claim_next, queue_match, version_of

pytestmark = pytest.mark.django_db
Kind = Match.Kind
SLEEPER = b"import time\ndef act(view):\n    time.sleep(50)\n"


def test_a_slot_is_shared_by_time_and_a_latecomer_has_nothing_saved_up():
    seconds = {"slow": 10.0, "quick": 0.2, "late": 1.0}
    lines = [Line(party, "ladder", 50, pk, pk) for pk, party in enumerate(seconds)]
    turns = Turns(Role.RATED_ONLY)

    def serve(lines, total):
        used = Counter()
        while used.total() < total:
            party = turns.choose(lines, Counter()).party
            turns.charge(party, seconds[party])
            used[party] += seconds[party]
        return dict(used)

    assert serve(lines[:2], 1000) == pytest.approx({"slow": 500, "quick": 500}, abs=11)
    assert serve(lines, 300) == pytest.approx(dict.fromkeys(seconds, 100), abs=11)


@pytest.mark.parametrize(("slots", "rated"), [(1, 1), (2, 2), (8, 5)])
def test_neither_sort_of_work_takes_every_slot(slots, rated):
    for _ in range(slots + 2):
        queue_match(Kind.TRY)
    assert claim_next("worker", Role.RATED_ONLY) is None
    for _ in range(slots + 2):
        queue_match(Kind.CONTEST)
    kinds = Counter(claim_next("worker", role).kind for role in roles(slots))
    assert kinds == {Kind.CONTEST: rated, Kind.TRY: slots + 2 - rated}


def test_a_free_slot_goes_to_whoever_holds_fewest(owner, organiser):
    for user in (owner, owner, owner, organiser, organiser):
        queue_match(Kind.COMPARISON, requested_by=user)
    got = [claim_next("worker").requested_by for _ in range(4)]
    assert got == [owner, organiser, owner, organiser]


def test_an_idle_match_is_claimed_only_when_nothing_else_waits():
    idle = queue_match(pool=Pool.objects.create(), priority=Priority.IDLE)
    others = [queue_match(pool=idle.pool), queue_match(Kind.PRACTICE)]
    assert claim_next("worker", Role.RATED_ONLY) == others[0]
    assert claim_next("worker", Role.RATED_ONLY) is None
    assert [claim_next("worker") for _ in range(2)] == [others[1], idle]


def test_a_claim_costs_three_queries_and_finding_nothing_one(django_assert_num_queries):
    for _ in range(3):
        queue_match(pool=Pool.objects.create())
    with django_assert_num_queries(3):
        assert claim_next("worker")
    with django_assert_num_queries(1):
        assert not claim_next("worker", Role.EXPRESS)


def test_the_express_slot_serves_a_crowd_from_both_ends(owner):
    checks = [queue_match(Kind.CHECK, requested_by=user) for user in [owner, None] * 3]
    express = Claimant("worker", Role.EXPRESS)
    assert [checks.index(express.claim()) for _ in checks] == [5, 0, 4, 1, 3, 2]


def test_a_match_gives_way_only_once_it_has_lasted_and_only_to_a_higher_level():
    queue_match(Kind.TRY)
    express, now = Claimant("worker", Role.EXPRESS), [0.0]
    lookout = Lookout(express.claim(), express, lambda: now[0] / 4, lambda: now[0])
    lookout.note_game()

    def gives_way_at(*seconds):
        answers = []
        for now[0] in seconds:
            answers.append(lookout.must_give_way())
        return answers

    oldest, _ = queue_match(Kind.CHECK), queue_match(Kind.CHECK)
    # The host is busy, so its bots get a quarter of the time that passes.
    assert gives_way_at(0.4, 0.8, 1.2) == [False, False, True]
    assert (lookout.successor, lookout.level) == (oldest, Priority.LONGER)

    lookout = Lookout(oldest, express, lambda: 0, lambda: now[0])
    Match.objects.filter(status="queued").update(priority=Priority.SLOW)
    assert gives_way_at(100, 200) == [False, False]
    review = queue_match(Kind.REVIEW)
    assert gives_way_at(201, 202) == [False, True]
    assert lookout.successor == review


def test_a_match_that_is_slow_to_end_its_first_game_gives_way_early_but_only_once():
    slow, express, now = queue_match(Kind.CHECK), Claimant("worker", Role.EXPRESS), [0.0]

    def gives_way_after():
        now[0] = 0
        lookout = Lookout(match := express.claim(), express, lambda: now[0], lambda: now[0])
        newcomer = queue_match(Kind.CHECK)
        while not lookout.must_give_way():
            now[0] += 1 / 32
        assert (match, lookout.successor) == (slow, newcomer)
        match.priority = lookout.level
        claims.release(match)
        return now[0]

    assert [gives_way_after(), gives_way_after()] == [2 / 32, 8 / 32]


def test_a_check_passes_one_that_sleeps_which_is_not_blamed(owner, referee, monkeypatch):
    monkeypatch.setattr(giving_way, "_SHARE_OF_WALL_TIME", 0)
    report_alive("worker", 1, "test")
    quick = version_of(owner)
    request_check(quick, NO_THANKS, 3)
    patient = MatchSettings("no-thanks", limits=Limits(time_ms=3_600_000))
    sleeper = version_of(owner, SLEEPER, "sleeper")
    slow = create_match(Kind.CHECK, patient, [sleeper, "random", "random"], 3)
    assert play_next(referee, Heartbeat("worker"), claimant=Claimant("worker", Role.EXPRESS))
    for each in (quick, sleeper, slow):
        each.refresh_from_db()
    assert (quick.status, sleeper.status) == ("ready", "checking")
    assert (slow.status, slow.failures) == ("queued", 0) and slow.priority > Priority.CHECK
    assert "gave way" in why_waiting(slow)


def test_one_that_gave_way_often_is_left_to_a_slot_that_it_can_keep():
    match = queue_match(Kind.TRY)
    while claimed := claim_next("worker", Role.EXPRESS):
        claims.release(claimed)
    assert claim_next("worker", Role.UNRATED_ONLY) == match


def test_the_sweep_nudges_once_for_each_free_slot(monkeypatch):
    sent = []
    monkeypatch.setattr(nudges, "send", lambda urgent, hops=0: sent.append(urgent))
    for name in "ab":
        report_alive(name, 2, "test")
    for _ in range(9):
        queue_match()
    for free in (4, 3, 2, 1, 0):
        claims.sweep()
        assert sent == [False] * free
        sent.clear()
        claim_next("a")
