import pytest
from msgspec.structs import replace

from arena.jobs.heartbeat import Heartbeat
from arena.jobs.playing import play_next
from arena.matches import queue, results, stored
from arena.matches.claims import sweep
from arena.matches.models import Match, Result
from arena.matches.specs import spec_of
from arena.submissions.bots import erase
from arena.submissions.versions import add_version
from tests.arena.matches.helpers import (
    NO_THANKS,
    TAKER,
    claim_next,
    let_time_pass,
    play_match,
    queue_match,
    version_of,
)

pytestmark = pytest.mark.django_db


@pytest.mark.pitfall("result sent twice")
def test_a_result_is_accepted_once(referee):
    queue_match()
    match = claim_next("worker")
    result = referee.play(spec_of(match))
    assert [results.accept(match, result) for _ in range(2)] == [True, False]
    assert Result.objects.count() == 1


@pytest.mark.parametrize("swept", [False, True])
def test_a_worker_that_stood_still_past_its_lease_is_not_believed(referee, swept):
    queue_match()
    frozen = claim_next("frozen")
    result = referee.play(spec_of(frozen))
    let_time_pass()
    if swept:
        sweep()
        claim_next("other")
    assert not results.accept(frozen, result)


def test_what_is_stored_reads_back_as_it_was_played(referee, owner):
    talker = version_of(owner, b"def act(view):\n    print('hi')\n    return 'take'\n")
    queue_match(seats=["random", talker, "random"], games=6)
    match = claim_next("worker")
    result = referee.play(spec_of(match))
    results.accept(match, result)
    names = ["house/random", "owner/bot@1", "house/random#2"]
    named = [replace(game.record, bots=[names[at] for at in game.seating]) for game in result.games]
    assert stored.records(match) == named
    assert stored.record(match, 4) == named[4]
    assert stored.move_times(match) == [game.move_times for game in result.games]
    assert stored.log(match, 1) == result.players[1].log != []
    assert sum(seat.wins for seat in match.seats.all()) == pytest.approx(6)


@pytest.mark.pitfall("which upload played")
def test_a_match_names_the_version_that_played_and_not_the_newest(referee, owner):
    first = version_of(owner)
    match = play_match(referee, seats=[first, "random", "random"])
    add_version(first.bot, "bot.py", TAKER + b"# better")
    assert sorted(stored.record(match, 0).bots) == ["house/random", "house/random#2", "owner/bot@1"]


def test_a_fault_is_the_bots_loss_and_no_failure_of_the_platform(referee, owner):
    crasher = version_of(owner, b"def act(view):\n    return 1 / 0\n")
    match = play_match(referee, seats=["random", "starter", crasher])
    assert (match.status, match.failures) == ("finished", 0)
    assert stored.outcomes(match).ranks[:, 2].tolist() == [3, 3, 3]
    assert stored.outcomes(match).faults.tolist() == [[0, 0, 1]] * 3
    assert stored.failure(match, 2).line == 2


@pytest.mark.pitfall("game that never started")
def test_a_match_that_cannot_start_is_retried_and_blames_nobody(referee):
    match = queue_match()
    Match.objects.update(options={"gone": 1})
    assert play_next(referee, Heartbeat("worker"))
    match.refresh_from_db()
    assert (match.status, match.failures, Result.objects.count()) == ("queued", 1, 0)
    assert "gone" in match.error
    Match.objects.update(options={})
    let_time_pass()
    assert play_next(referee, Heartbeat("worker"))
    assert [seat.faults for seat in match.seats.all()] == [{}, {}, {}]
    assert Result.objects.count() == 1


def test_a_match_drawn_before_its_bot_was_erased_still_ends(referee, owner):
    version = version_of(owner)
    match = queue_match(seats=[version, "random", "random"])
    erase(version.bot)
    play_next(referee, Heartbeat("worker"))
    assert match.seats.get(position=0).faults == {"crash": 3}


def test_a_check_ends_in_a_verdict(referee, owner):
    good = version_of(owner)
    bad = add_version(good.bot, "bot.py", b"def act(view):\n    return {}['x']\n")
    for version in (good, bad):
        queue.request_check(version, NO_THANKS, 4)
        play_next(referee, Heartbeat("worker"))
        version.refresh_from_db()
    assert (good.status, bad.status) == ("ready", "rejected")
    assert "KeyError" in bad.message
    assert bad.bot.playing == good


@pytest.mark.parametrize("kind", [Match.Kind.LADDER, Match.Kind.CHECK])
@pytest.mark.parametrize(
    "misdeed",
    [
        "raise type('A' * 9999, (Exception,), {})(NASTY)",
        "raise ModuleNotFoundError(NASTY, name=NASTY)",
        "raise SyntaxError(NASTY, (NASTY, 10**30, 1, NASTY))",
        "return NASTY",
        "os.write(1, b'\\0\\xff\\xed\\xa0\\x80')",
    ],
)
def test_a_losing_bot_cannot_void_its_match_with_text_that_no_database_takes(
    referee, owner, kind, misdeed
):
    source = f"import os\nNASTY = '\\0\\ud800'\ndef act(view):\n    {misdeed}\n"
    match = play_match(
        referee, kind=kind, seats=[version_of(owner, source.encode()), "random", "random"]
    )
    assert sum(match.seats.get(position=0).faults.values()) == 3
    assert stored.failure(match, 0).kind in ("crash", "illegal")
