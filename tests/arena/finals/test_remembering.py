"""The scheduler reads each result once, and still agrees with reading them all."""

import random

import pytest

from arena.finals import rejudging, remembering, rounds, rulings, state
from arena.finals.formats.totals import Totals
from arena.lifecycle import control, progress
from arena.matches.models import OPEN
from tests.arena.competitions import events
from tests.arena.competitions.events import CAREFUL, fresh
from tests.arena.standings.ladders import finish


def finish_some(pool, rng, most):
    waiting = list(pool.matches.filter(status__in=OPEN).order_by("pk"))
    for match in rng.sample(waiting, min(most, len(waiting))):
        finish(match, [rng.sample([1, 2, 3], 3) for _ in range(6)])


def agrees(cup):
    format = state.format_of(fresh(cup))
    return format.standings(remembering.history_of(cup)) == format.standings(state.history_of(cup))


@pytest.fixture
def cup(organiser, monkeypatch):
    monkeypatch.setattr(rounds, "_REFRESH", -rounds._REFRESH)
    cup, _ = events.with_entries(organiser, "swiss", [CAREFUL] * 12, swiss_rounds=5)
    control.start(cup, organiser)
    progress.advance_all()
    return fresh(cup)


def test_a_step_reads_and_adds_up_only_what_is_new(cup, monkeypatch):
    rows, added, rng = [], [], random.Random(0)
    fixtures_at, plus = state.fixtures_at, Totals.plus
    monkeypatch.setattr(
        state, "fixtures_at", lambda *at: (rows.append(row) or row for row in fixtures_at(*at))
    )
    monkeypatch.setattr(Totals, "plus", lambda self, new: added.append(len(new)) or plus(self, new))
    while fresh(cup).status != "finished":
        finish_some(cup.finals, rng, 1)
        rows.clear()
        progress.advance_all()
        assert len(rows) <= 4 and sum(fixture.is_over for _, _, fixture in rows) <= 1
    assert cup.finals.matches.count() == 20 and max(added) <= 4
    standings = state.format_of(cup).standings(state.history_of(cup))
    assert cup.final_standings.get().rows == state.as_rows(standings)


def test_what_is_remembered_follows_rulings_and_rejudges(cup, organiser):
    rng = random.Random(0)
    for most in (4, 2):
        finish_some(cup.finals, rng, most)
        progress.advance_all()
    assert agrees(cup)
    rulings.disqualify(cup.entries.get(seeding=1), organiser, "Copied")
    assert agrees(cup)
    rejudge = rejudging.request_rejudge(cup, organiser, "A doubt")
    for _ in range(2):
        progress.advance_all()
        finish_some(rejudge.pool, rng, 10)
    rejudging.apply_rejudge(fresh(rejudge), organiser)
    assert agrees(cup)


def test_the_scheduler_rests_only_until_a_round_has_ended(cup, monkeypatch):
    naps, rng = [], random.Random(0)
    monkeypatch.setattr("time.sleep", lambda _: naps.append(finish_some(cup.finals, rng, 1)))
    assert progress.rest(3600, set()) == set() and len(naps) == 4
