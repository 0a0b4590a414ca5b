"""Practice results and marks, in `arena submit` and `arena status`."""

import re
from pathlib import Path

import pytest

from arena.accounts.tokens import create_token
from arena.cli import marks, submit
from arena.submissions.models import Version
from tests.arena.api.callers import CUP, Caller
from tests.arena.competitions import events
from tests.arena.milestones import classes

SUBMIT = ("submit", "no-thanks", "bot.py", "--competition", "cup")


class Clock:
    """The site works while the command sleeps."""

    def __init__(self, work):
        self.now, self.work = 0, work

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds
        self.work()


@pytest.fixture
def cup(transactional_db, arena, live_server, organiser, owner):
    cup = events.create(organiser)
    classes.step(cup, organiser, "Basics", "random", 40, 24)
    classes.step(cup, organiser, "Hard", "guide", 99, 24)
    Path("bot.py").write_bytes(events.CAREFUL)
    arena("login", live_server.url, "--token", create_token(owner, "Laptop")[1])
    return cup


def test_submit_waits_for_practice_and_status_shows_it_until_marks_are_released(
    arena, cup, organiser, run_jobs, monkeypatch, live_server
):
    assert arena(*SUBMIT, "--no-wait", "--json").json["practice"] is None
    monkeypatch.setattr(submit, "time", Clock(lambda: run_jobs(until=all_checked)))
    monkeypatch.setattr(marks, "time", stalled := Clock(lambda: None))
    ended = arena(*SUBMIT)
    assert (ended.status, stalled.now < 70) == (0, True)
    assert "Hard: still playing; you need 99" in ended.out and "More is to come" in ended.out

    monkeypatch.setattr(marks, "time", Clock(run_jobs))
    ended = arena(*SUBMIT)
    assert ended.status == 0 and "Next: Hard, against guide." in ended.out
    line = re.search(r"Hard: \d+% \(\d+ to \d+\); you need 99. Not passed.", ended.out)[0]
    assert line in arena("status").out
    assert arena("status", "--json").json["bots"][0]["practice"]["next"] == "Hard"
    assert arena("download", re.search(r"download (\d+)", ended.out)[1]).status == 0

    events.play_out(cup, run_jobs)
    run_jobs()
    assert Caller(organiser).send("post", CUP + "release-marks/").status_code < 300
    shown = arena("status").out
    assert "Marks in cup: 1 of 2" in shown and "not passed; 0 of 1 points" in shown
    assert "Practice" not in shown
    arena("login", live_server.url, "--token", create_token(organiser, "Laptop")[1])
    assert arena("status", "--json").json["marks"] == {}


def all_checked():
    return not Version.objects.filter(status="checking").exists()
