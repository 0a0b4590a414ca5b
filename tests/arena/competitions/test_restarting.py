"""Starting a ladder afresh by choice, or by changing what is played."""

import pytest

from arena.competitions.models import Competition
from arena.ladders.open import open_ladder
from arena.matches import queue
from arena.matches.models import Match
from tests.arena.api.callers import CUP, Caller, listed
from tests.arena.competitions import events
from tests.arena.competitions.events import CAREFUL, GREEDY, fresh

BRITTLE = b"def act(view):\n    assert view.options['chips'] == 11\n    return 'take'\n"


def practise(competition, run_jobs):
    seats = [entry.bot.playing for entry in competition.entries.order_by("-pk")]
    settings, pool = fresh(competition).match_settings(), competition.ladder
    queue.create_match(Match.Kind.LADDER, settings, seats[: competition.players], 3, pool=pool)
    run_jobs()


@pytest.fixture
def cup(organiser, run_jobs):
    cup, _ = events.with_entries(organiser, "swiss", [CAREFUL, GREEDY, BRITTLE], k_factor=20)
    practise(cup, run_jobs)
    return cup


def test_a_restart_keeps_the_table_and_happens_once(cup, organiser, run_jobs):
    boss = Caller(organiser)
    table = listed(boss, "standings/")
    assert boss.send("post", CUP + "restart-ladder/").json()["number"] == 1
    assert "no results yet" in boss.send("post", CUP + "restart-ladder/").json()["detail"]
    practise(cup, run_jobs)
    assert "meanwhile" in boss.send("post", CUP + "restart-ladder/", ladder=1).json()["detail"]
    assert listed(boss, "earlier-ladders/1/standings/") == table
    assert max(row["games"] for row in listed(boss, "standings/")) == 3
    assert cup.ladder.scale.k_factor == 20
    assert cup.audit_events.get(action="restart-ladder").actor == organiser
    assert not cup.rechecks.exists()


def test_only_an_operator_restarts_an_open_ladder(organiser, run_jobs, client):
    practise(open_ladder("no-thanks"), run_jobs)
    route = "competitions/no-thanks/restart-ladder/"
    client.force_login(organiser)
    assert "Restart the ladder" not in client.get("/competitions/no-thanks/manage/").text
    assert Caller(organiser).send("post", route).status_code == 403
    organiser.is_staff = True
    organiser.save()
    assert "Restart the ladder" in client.get("/competitions/no-thanks/manage/").text
    assert Caller(organiser).send("post", route).status_code == 200


def test_options_change_after_uploads_only_once_confirmed(cup, organiser, run_jobs):
    boss = Caller(organiser)
    refused = boss.send("patch", CUP, options={"chips": 5}, name="Other")
    assert "`restart`" in refused.json()["fields"]["options"][0]
    assert (fresh(cup).name, cup.options) == ("Cup", {})

    assert boss.send("patch", CUP, options={"chips": 5}, restart=True).status_code == 200
    run_jobs()
    entries = cup.entries.entrants().order_by("pk")
    assert [entry.bot.playing is not None for entry in entries] == [True, True, False]
    assert [each["options"] for each in listed(boss, "earlier-ladders/")] == [{}]
    assert "checked again" in listed(boss, "announcements/")[0]["text"]

    Competition.objects.update(status="running")
    assert boss.send("patch", CUP, options={}, restart=True).status_code == 400
