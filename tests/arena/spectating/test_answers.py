"""Polls that many share, and all that must not get into them."""

import gzip
import itertools
import time

import pytest
from django.contrib.auth.models import AnonymousUser
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from arena.accounts.models import User
from arena.competitions import access, configuring, membership
from arena.competitions.models import Competition
from arena.finals import revealing
from arena.ladders.open import open_ladder
from arena.privacy.deletion import delete_account
from tests.arena.api.callers import Caller
from tests.arena.competitions import events
from tests.arena.competitions.events import CAREFUL, GREEDY, fresh

PAGES = ["/competitions/cup/standings/", "/competitions/cup/rounds/", "/screen/cup/"]
PAGES += ["/ladders/cup/"]
ROUTES = [f"/api/v1/competitions/cup/{each}" for each in ("standings/", "tables/", "progress/", "")]


@pytest.fixture(autouse=True)
def no_copy_grows_old(monkeypatch):
    now = time.time()
    monkeypatch.setattr("arena.spectating.copies.time", type("Clock", (), {"time": lambda: now}))
    monkeypatch.setattr("arena.spectating.copies._AT_ONCE", 1)


class Viewer:
    def __init__(self, user=None):
        self.browser, self.api = Client(headers={"HX-Request": "true"}), Caller(user).client
        if user:
            self.browser.force_login(user)

    def poll(self, address, **headers):
        return (self.api if "/api/" in address else self.browser).get(address, headers=headers)

    def sees(self, text, addresses=(*PAGES, *ROUTES)):
        return [address for address in addresses if text in self.poll(address).text]


def test_a_poll_is_shared_and_has_nothing_of_the_one_who_asked_first(organiser):
    cup, (entry, _) = events.with_entries(organiser, "swiss", [CAREFUL, GREEDY])
    lurker = events.person("lurker")
    entrant, other, anyone = Viewer(entry.bot.owner), Viewer(lurker), Viewer()
    for address in PAGES + ROUTES:
        first = entrant.poll(address)
        with CaptureQueriesContext(connection) as queries:
            second = other.poll(address)
        assert len(queries) <= 4
        assert first.content == second.content == anyone.poll(address).content
        assert not any(word in first.text for word in ('class="mine"', "csrf", "Sign out", "own-"))
        assert not first.cookies and "private" in first["Cache-Control"]
        assert anyone.poll(address, if_none_match=first["ETag"]).status_code == 304
        assert (
            gzip.decompress(anyone.poll(address, accept_encoding="gzip").content) == first.content
        )
    whole_page = entrant.browser.get(PAGES[0], headers={"HX-Request": ""})
    assert f'id="own-bots" value="{entry.bot_id}"' in whole_page.text
    mine = ["/ladders/cup/?show=mine"]
    assert entrant.sees("student01 ·", mine) and not other.sees("student01 ·", mine)
    assert Viewer(organiser).sees(cup.join_code) and not other.sees(cup.join_code)


def test_hidden_rounds_stay_hidden_whoever_polled_before(organiser, run_jobs):
    settings = {"hide_results": True, "hide_practice": True, "swiss_rounds": 2}
    cup, _ = events.finished(organiser, run_jobs, "swiss", [CAREFUL, GREEDY] * 2, **settings)
    boss, anyone = Viewer(organiser), Viewer()
    results = [*PAGES[:2], *ROUTES[:2]]
    assert boss.sees("student01", results) == results and not anyone.sees("student01")
    assert boss.sees("student01", results) == results and not anyone.sees(cup.seed.hex())

    revealing.reveal_round(cup, organiser)
    assert anyone.sees("student01") == [*PAGES[:3], *ROUTES[:2]]
    assert boss.sees('"round":2') and not anyone.sees('"round":2')
    revealing.reveal_all(cup, organiser)
    assert anyone.sees('"round":2') and anyone.sees("student01", ["/ladders/cup/"])

    Competition.objects.filter(pk=cup.pk).update(hide_results=True, hide_practice=True)
    assert not anyone.sees("student01") and not anyone.sees(bytes(cup.seed).hex())


def test_a_private_competition_is_only_for_those_who_are_in_it_now(organiser, outsider, owner):
    cup, _ = events.with_entries(organiser, "swiss", [CAREFUL])
    member = membership.join(owner, cup)
    inside, outside, anyone = Viewer(owner), Viewer(outsider), Viewer()

    def answers(viewer):
        return {viewer.poll(address).status_code for address in PAGES + ROUTES}

    assert answers(anyone) == {200}
    configuring.update_competition(fresh(cup), organiser, admission="code")
    assert (answers(inside), answers(outside), answers(anyone)) == ({200}, {404}, {404})
    member.delete()
    assert answers(inside) == {404}


def test_a_deleted_account_leaves_the_copies_at_once(organiser):
    _, (entry,) = events.with_entries(organiser, "swiss", [CAREFUL])
    assert Viewer().sees("student01")
    delete_account(entry.bot.owner)
    assert not Viewer().sees("student01")


def test_the_lean_rule_for_spectators_agrees_with_the_full_ones(organiser, owner, outsider):
    cup = events.create(organiser)
    membership.join(owner, cup)
    other = User.objects.create(username="other", is_organiser=True)
    root = User.objects.create(username="root", is_superuser=True)
    for admission, spectators in itertools.product(Competition.Admission, [True, False]):
        Competition.objects.filter(pk=cup.pk).update(admission=admission, spectators=spectators)
        for competition in (fresh(cup), open_ladder("no-thanks")):
            for user in (AnonymousUser(), organiser, owner, outsider, other, root):
                sees = competition in access.visible_competitions(user)
                watches = sees and not access.can_manage(user, competition)
                assert access.is_spectator(user, competition) == watches
