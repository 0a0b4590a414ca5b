"""The copies themselves: one maker at a time, in whichever process."""

import multiprocessing
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.cache import caches

from arena import locks
from arena.spectating import copies
from arena.spectating.copies import Copy


@pytest.fixture
def clock(monkeypatch):
    copies.forget_all()
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])
    return now


def numbered(made, stamp="stamp"):
    made.append(stamp)
    return Copy.of(stamp, "text/plain", b"%d" % len(made))


def ask(made, stamp="stamp"):
    return copies.recent("key", stamp, lambda: numbered(made, stamp))


def test_a_crowd_costs_one_copy_every_three_seconds_after_the_first_few(clock):
    made = []
    for _ in range(300):
        ask(made)
        clock[0] += 0.1
    assert len(made) == 5 + 9


def test_while_one_makes_the_next_copy_the_others_get_the_last_unless_its_stamp_is_old(clock):
    made, begun, go_on = [], threading.Event(), threading.Event()
    last = ask(made)

    def slowly():
        begun.set()
        go_on.wait(30)
        return numbered(made, "new")

    with ThreadPoolExecutor(9) as pool:
        first = pool.submit(copies.recent, "key", "new", slowly)
        assert begun.wait(30)
        assert ask(made) == last
        waiting = [pool.submit(ask, made, "new") for _ in range(8)]
        go_on.set()
        assert {each.result().stamp for each in [first, *waiting]} == {"new"}
    assert len(made) <= 5


def test_processes_share_copies_and_turns(clock):
    kept = [ask(made) for made in [[]] * 5][-1]
    fork = multiprocessing.get_context("fork")
    answers = fork.SimpleQueue()

    def elsewhere():
        with locks.turn("key", wait=False) as is_ours:
            answers.put((is_ours, ask(None)))

    with locks.turn("key"):
        (process := fork.Process(target=elsewhere)).start()
        process.join()
    assert process.exitcode == 0 and answers.get() == (False, kept)


def test_what_was_made_under_another_stamp_is_not_kept(clock):
    made = []
    copies.recent("key", "hidden", lambda: numbered(made, "revealed"))
    assert caches["spectators"].get("key") is None


def test_a_cache_that_cannot_be_written_only_costs_time(clock, settings, tmp_path):
    (tmp_path / "file").touch()
    broken = settings.CACHES["spectators"] | {"LOCATION": tmp_path / "file" / "cache"}
    settings.CACHES = settings.CACHES | {"spectators": broken}
    made = []
    assert len({ask(made).etag for _ in range(8)}) == 8
