"""A class at one address gets in, and a guesser does not."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from allauth.core.internal import ratelimit
from allauth.core.ratelimit import consume
from django.core.cache import cache
from django.db import connection
from django.test import Client

from arena.accounts.resets import reset_path
from arena.operations.models import CacheEntry
from tests.arena.web.accounts.helpers import can_sign_in, set_password_through, sign_up

CLASS = 150


def at_once(action, values):
    ready = threading.Barrier(len(values))

    def act(value):
        ready.wait()
        try:
            return action(value)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(values)) as threads:
        return list(threads.map(act, values))


@pytest.fixture
def busy_host(transactional_db, monkeypatch):
    """As if allauth's second of patience had always run out."""
    monkeypatch.setattr(ratelimit, "CACHE_LOCK_WAIT_TIMEOUT", 0)


def test_nobody_is_refused_for_coming_at_the_same_moment(busy_host, organiser):
    names = [f"student{number:02}" for number in range(12)]
    assert all(at_once(lambda name: sign_up(Client(), name).status_code == 302, names))
    links = [reset_path(organiser, name) for name in names]
    at_once(lambda link: set_password_through(link, "a second new phrase"), links)
    assert all(at_once(lambda name: can_sign_in(name, "a second new phrase"), names))


def test_guesses_at_the_same_moment_are_all_counted(busy_host, owner):
    def guess(password):
        return Client().post("/accounts/login/", {"login": "owner", "password": password}).text

    pages = at_once(guess, [f"guess {number}" for number in range(16)])
    assert sum("not correct" in page for page in pages) == 8
    assert not can_sign_in("owner", "correct horse")


def test_the_lock_of_a_dead_process_is_taken_over(db):
    assert cache.add("count:lock", True, timeout=0.1)
    assert cache.add("count:lock", True, timeout=60)
    assert cache.has_key("count:lock")


@pytest.mark.parametrize(
    ("action", "each"),
    [
        ("signup", 4),
        ("login", 4),
        ("login_failed", 2),
        ("reset_password", 2),
        ("reset_password_from_key", 4),
    ],
)
def test_an_address_has_room_for_the_slips_of_a_class_and_no_more(db, rf, action, each):
    allowed = [consume(rf.post("/"), action=action, key=str(n)) for n in range(each * CLASS + 1)]
    assert allowed == [True] * each * CLASS + [False]


@pytest.mark.parametrize(
    ("proxies", "forwarded", "counted"),
    [
        (0, "192.0.2.1", "127.0.0.1"),
        (1, "192.0.2.1, 192.0.2.2", "192.0.2.2"),
        (2, "192.0.2.1:5000, 192.0.2.2", "192.0.2.1"),
        (2, "192.0.2.1", "127.0.0.1"),
        (1, "unix:", "127.0.0.1"),
    ],
)
def test_people_get_in_whatever_a_proxy_says_of_their_address(
    owner, settings, proxies, forwarded, counted
):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = proxies
    assert can_sign_in("owner", "correct horse", headers={"X-Forwarded-For": forwarded})
    assert CacheEntry.objects.filter(cache_key__endswith=f":ip:{counted}").exists()
