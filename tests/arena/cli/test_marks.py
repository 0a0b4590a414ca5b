"""Practice results and marks, in `arena submit` and `arena status`."""

import re
from pathlib import Path

import pytest

from arena.accounts.tokens import create_token
from arena.cli import marks, submit
from arena.cli.client import Client
from arena.cli.output import BadInput
from arena.competitions import configuring, membership, teams
from arena.grading.adjustments import adjust
from arena.grading.assessments import change_assessment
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
    arena, cup, organiser, owner, run_jobs, monkeypatch, live_server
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
    line = re.search(r"Hard: [\d.]+% \([\d.]+ to [\d.]+\); you need 99. Not passed.", ended.out)[0]
    assert line in arena("status").out
    assert arena("status", "--json").json["bots"][0]["practice"]["next"] == "Hard"
    assert arena("download", re.search(r"download (\d+)", ended.out)[1]).status == 0

    assert "Worth 1 point at the pass mark." in ended.out
    hard = cup.assessments.get(name="Hard")
    change_assessment(hard, organiser, pass_mark=0, scale_from=0, scale_to=100)
    run_jobs()
    shown = arena("status").out
    assert "to all at 100%. This result would earn 0." in shown and "more points in Hard" in shown
    change_assessment(hard, organiser, pass_mark=99, scale_from=None, scale_to=None)

    events.play_out(cup, run_jobs)
    run_jobs()
    shown = arena("status").out
    assert "are closed. Marks are to come." in shown and "Next:" not in shown
    adjust(membership.member_of(owner, cup), organiser, comment="Good.\r\nTidy too.")
    assert Caller(organiser).send("post", CUP + "release-marks/").status_code < 300
    shown = arena("status").out
    assert "Marks in cup: 1 of 2" in shown and "not passed; 0 of 1 points" in shown
    assert "Practice" not in shown and "  Comment:\n    Good.\n    Tidy too." in shown
    arena("login", live_server.url, "--token", create_token(organiser, "Laptop")[1])
    assert arena("status", "--json").json["marks"] == {}


@pytest.mark.parametrize("while_waiting_for", [submit, marks])
def test_submit_says_so_when_the_site_stops(arena, cup, run_jobs, monkeypatch, while_waiting_for):
    def unreachable(*_, **__):
        raise BadInput("Cannot reach the site")

    monkeypatch.setattr(submit, "time", Clock(lambda: run_jobs(until=all_checked)))
    stopping = Clock(lambda: monkeypatch.setattr(Client, "_send", unreachable))
    monkeypatch.setattr(while_waiting_for, "time", stopping)
    ended = arena(*SUBMIT)
    assert "Cannot reach" in ended.err and "see `arena status`" in ended.err
    assert (ended.status == 0) == (while_waiting_for is marks)


def test_a_teammate_is_told_how_to_reach_the_teams_bot(arena, cup, organiser, owner, teammate):
    configuring.update_competition(cup, organiser, team_size=2, max_entries=1)
    teams.join_team(owner, cup, teams.create_team(teammate, cup, "Red").code)
    bot = events.enter(cup, teammate, name="our bot").bot
    refused = arena(*SUBMIT).out
    assert "your team has our bot" in refused and '--name "our bot"' in refused
    assert arena(*SUBMIT, "--name", "our bot", "--no-wait", "--json").json["bot"] == bot.pk


def test_status_asks_for_no_bot_once_entries_are_closed(arena, cup, owner, live_server):
    membership.join(owner, cup)
    token = create_token(owner, "Desk")[1]
    arena("login", live_server.url, "--token", token, "--competition", "cup")
    assert "sends bots to cup" in arena("status").out
    events.pass_deadline(cup)
    shown = arena("status").out
    assert "Marks are to come" in shown and "submit" not in shown


@pytest.mark.parametrize(("passed", "words"), [(True, "close pass"), (False, "close miss")])
def test_a_close_result_has_the_words_of_the_pages(passed, words):
    step = {"result": 60, "passed": passed, "verdict": "close", "faults": 0, "games": 6}
    step |= {"earlier": False, "version": 1, "summary": "60%"}
    assert marks._step(step).lower() == f"60%. {words}."


def all_checked():
    return not Version.objects.filter(status="checking").exists()
