import contextlib
import os
import signal
import subprocess
import sys
import threading
import time

import pytest

from benchmarks.harness.processes import children
from sandbox import sleep
from sandbox.confined import ConfinedProcess
from tests.bots.referee.matches import BURN, SIMPLE, STEADY, faults, printed, spec

THINKS_BETWEEN_TURNS = """
    import signal
    signal.signal(signal.SIGALRM, lambda *_: burn(0.06))
    def act(view):
        if not any(move.seat == view.seat for move in view.history):
            signal.setitimer(signal.ITIMER_REAL, 0.02)
        return "pass"
"""
DAWDLES_ONCE = """
    import time
    def act(view):
        if sum(move.seat == view.seat for move in view.history) < 2:
            time.sleep(0.2)
        return "pass"
"""


def test_cpu_time_adds_up_over_a_game_and_starts_afresh_in_the_next(referee):
    source = """
        def act(view):
            print(view.time_left)
            burn(0.02 if view.game_number == 0 else 0)
            return "pass"
    """
    result = referee.play(spec((BURN, source), games=2, time_ms=90))
    left = [
        [float(e.text) for e in result.players[0].log if (e.game, e.kind) == (n, "print")]
        for n in (0, 1)
    ]
    assert left[0] == pytest.approx([0.09, 0.07, 0.05, 0.03, 0.01][: len(left[0])], abs=0.012)
    assert left[1][0] == pytest.approx(0.09)
    assert [len(game.record.faults) for game in result.games] == [1, 0]


def test_each_round_has_its_own_budget(referee):
    source = """
        rounds = set()
        def act(view):
            burn(0 if view.round in rounds else 0.04)
            rounds.add(view.round)
            return "pass"
    """
    result = referee.play(spec((BURN, source), options={"play_to": 300}, time_ms=100))
    assert result.players[0].cpu_seconds > 0.1
    assert faults(result) == [{}] * 3


@pytest.mark.parametrize(("seconds", "expected"), [(0.1, {}), (0.95, {"timeout": 1})])
def test_a_bot_may_sleep_a_little(referee, seconds, expected):
    source = f"import time\ndef game_over(view): time.sleep({seconds})"
    assert referee.play(spec((source, STEADY), time_ms=250)).players[0].faults == expected


def test_loading_has_its_own_budget(referee):
    slow = (BURN, "burn(0.1)", STEADY)
    assert faults(referee.play(spec(slow, time_ms=50))) == [{}] * 3
    failure = referee.play(spec(slow, load_ms=50)).players[0].failure
    assert (failure.stage, failure.cause) == ("load", "cpu")


@pytest.mark.parametrize("guarded", [True, False])
def test_thinking_on_a_rivals_time_is_charged(referee, monkeypatch, guarded):
    if not guarded:
        monkeypatch.setattr(ConfinedProcess, "ask", _forgiving(ConfinedProcess.ask))
    monkeypatch.setattr("bots.referee.live_bot._LEAST_SLEEP_NS", 10**10)
    table = spec((BURN, THINKS_BETWEEN_TURNS), DAWDLES_ONCE, DAWDLES_ONCE, time_ms=50)
    assert faults(referee.play(table)) == [{"timeout": 1} if guarded else {}, {}, {}]


def _forgiving(ask):
    def from_question_to_answer(process, request):
        process.deadline_ns += time.clock_gettime_ns(process._clock) - process.cpu_ns
        return ask(process, request)

    return from_question_to_answer


@pytest.mark.parametrize("guarded", [True, False])
def test_being_awake_at_each_look_does_not_hide_sleep(referee, monkeypatch, guarded):
    monkeypatch.setattr("bots.referee.live_bot._LEAST_SLEEP_NS", 0)
    monkeypatch.setattr(sleep, "_IDLE_LENIENCE", 1 if guarded else 1000)
    source = """
        import time
        def act(view):
            for _ in range(0 if view.history[3:] else 300):
                print()
                burn(0.0001)
                time.sleep(0.003)
            return "pass"
    """
    failure = referee.play(spec((BURN, source), time_ms=200)).players[0].failure
    assert (failure and failure.cause) == ("blocked" if guarded else None)


@pytest.mark.pitfall("busy host timed out a bot")
def test_waiting_for_a_busy_cpu_is_not_charged(referee):
    half = """
        def act(view):
            burn(max(0, view.time_left - 0.1))
            return "pass"
    """
    allowed = os.sched_getaffinity(0)
    with contextlib.ExitStack() as cleanup:
        os.sched_setaffinity(0, {min(allowed)})
        cleanup.callback(os.sched_setaffinity, 0, allowed)
        for _ in range(5):
            hog = subprocess.Popen([sys.executable, "-Sc", "while True: pass"])
            cleanup.enter_context(hog)
            cleanup.callback(hog.kill)
        result = referee.play(spec((BURN, half), time_ms=200))
    assert faults(result) == [{}] * 3


def test_a_bot_that_is_frozen_from_outside_is_not_blamed(referee_with):
    referee = referee_with()
    server = referee._launcher

    def freeze(game):
        bots = children(server._server.pid)
        for pid in bots if not thaws else ():
            os.kill(pid, signal.SIGSTOP)
            thaws.append(threading.Timer(0.6, os.kill, [pid, signal.SIGCONT]))
            thaws[-1].start()

    thaws = []
    result = referee.play(spec(SIMPLE, games=2, time_ms=50), on_game=freeze)
    assert len(thaws) == 3
    assert faults(result) == [{}] * 3


def test_a_killed_bot_starts_afresh_for_the_next_game(any_referee):
    source = """
        print("loaded")
        def act(view):
            while view.game_number == 1:
                pass
            return "pass"
    """
    result = any_referee.play(spec(source, games=3, time_ms=50))
    assert [len(game.record.faults) for game in result.games] == [0, 1, 0]
    assert printed(result.players[0]) == "loaded\n" * 2


@pytest.mark.parametrize(
    ("body", "kind", "loads"),
    [("while True: pass", "timeout", 3), ("os._exit(1)", "crash", 12)],
)
def test_a_bot_that_keeps_being_killed_forfeits_the_rest(referee, body, kind, loads):
    source = f"import os\nprint('loaded')\ndef act(view):\n    {body}"
    report = referee.play(spec(source, games=40, time_ms=30)).players[0]
    assert report.faults == {kind: 40}
    assert printed(report).count("loaded") == loads
    assert "forfeits" in report.log[-1].text


def test_a_bot_that_only_raises_never_forfeits(referee):
    source = "def act(view): return view.legal_actions[5 * (view.game_number < 20)]"
    assert referee.play(spec(source, games=22)).players[0].faults == {"crash": 20}
