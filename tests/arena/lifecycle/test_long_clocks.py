"""A clock for each move, and what a long one does to sizes and queues."""

import pytest

import games
from arena.competitions import configuring, entering
from arena.competitions.house_bots import house_entries
from arena.errors import InvalidField
from arena.grading.assessments import add_assessment
from arena.ladders.open import open_ladder
from arena.lifecycle.estimates import estimate
from arena.lifecycle.seasons import copy_competition
from arena.matches import queue
from arena.matches.waiting import how_long
from arena.play import hand_games
from arena.submissions.models import Version
from tests.arena.competitions import events
from tests.arena.competitions.events import CAREFUL, GREEDY, fresh

LONG = {"move_ms": 20_000}
DAWDLES = b"import time\ndef act(view):\n    while True:\n        time.process_time()\n"


def test_a_moves_clock_is_unset_by_default_and_is_enforced_when_set(organiser, owner, run_jobs):
    cup = events.create(organiser)
    assert "move_ms" not in cup.limits
    configuring.update_competition(cup, organiser, limits={"move_ms": 20})
    assert (cup.limits["move_ms"], cup.limits["time_ms"]) == (20, 4000)
    version = entering.enter_bot(owner, cup, "slow", "bot.py", DAWDLES)
    run_jobs()
    assert "20 ms" in fresh(version).message


@pytest.mark.parametrize(
    "limits", [{"move_ms": -1}, {"move_ms": "1"}, {"move_ms": False}, LONG | {"time_ms": 500}]
)
def test_a_clock_that_makes_no_sense_is_refused(organiser, limits):
    with pytest.raises(InvalidField, match="move_ms"):
        events.create(organiser, limits=limits)


def test_a_games_own_limits_are_the_defaults(organiser, install, client):
    install("CLOCKED")
    cup = events.create(organiser, game="mended")
    hand_game = hand_games.start(organiser, games.get("mended"), {}, ["random"] * 2)
    for limits in (cup.limits, hand_game.match.limits):
        assert (limits["move_ms"], limits["time_ms"]) == (20_000, 3_600_000)
    assert open_ladder("mended").match_settings() == cup.match_settings()
    client.force_login(organiser)
    assert "20,000 ms of CPU a move" in client.get("/competitions/cup/").text
    chosen = {"choose-game": "", "game": "no-thanks", "time_ms": "500", "memory_mb": "64"}
    form = client.post("/competitions/new/?game=mended", chosen).context["form"]
    assert [form[name].value() for name in ("move_ms", "memory_mb")] == [20_000, "64"]

    configuring.update_competition(cup, organiser, limits={"move_ms": None, "time_ms": 900})
    configuring.update_competition(cup, organiser, name="Renamed", limits=cup.limits)
    copy, _ = copy_competition(cup, organiser, slug="next")
    assert (cup.limits_in_force.move_ms, copy.limits_in_force.move_ms) == (None, None)


def test_a_check_says_how_long_it_may_take_under_a_long_clock(organiser, owner):
    slow = entering.enter_bot(owner, events.create(organiser, limits=LONG), "a", "a.py", GREEDY)
    assert "this takes about" in how_long(queue.check_of(slow))
    quick = entering.enter_bot(owner, open_ladder("no-thanks"), "b", "b.py", GREEDY)
    assert how_long(queue.check_of(quick)) == ""


def test_sizes_that_were_left_to_the_site_suit_slow_bots(organiser):
    cup, _ = events.with_entries(
        organiser, "ladder", [CAREFUL] * 12, limits=LONG, games_per_match=None
    )
    usual = estimate(cup)
    assert (usual.games_per_match, usual.is_long) == (60, False)
    Version.objects.update(cpu_per_game=120)
    assert estimate(cup).seconds_left < 25 * 3600

    configuring.update_competition(cup, organiser, games_per_match=60, budget=32)
    assert (estimate(cup).matches, estimate(cup).is_long) == (usual.matches, True)
    guide = house_entries(cup)["guide"].bot
    assert add_assessment(cup, organiser, "Exam", [guide], 50).games < 60
