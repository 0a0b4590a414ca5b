import contextlib
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import games
from benchmarks.harness.processes import alive, children, family
from benchmarks.harness.waiting import wait_for
from bots.referee import Referee
from bots.referee.referee import RUNNER
from sandbox import SandboxError
from sandbox.forks import ForkServer
from tests.bots.referee.matches import faults, spec

WORKER = """
import sys
from bots.referee import Referee
from bots.referee.log import Log
from sandbox.forks import ForkServer
from tests.bots.referee.matches import spec
Log.write = lambda log, output: print(flush=True)
stubborn = "import time\\ndef act(view): print(); time.sleep(600)"
referee = Referee(launcher=ForkServer("bots.runner", without=sys.argv[1:]))
referee.play(spec(stubborn, time_ms=600_000))
"""


@contextlib.contextmanager
def worker_in_a_match(folder, *without):
    with subprocess.Popen(
        [sys.executable, "-c", WORKER, *without],
        cwd=Path(__file__).parents[2],
        env={**os.environ, "TMPDIR": str(folder)},
        stdout=subprocess.PIPE,
    ) as worker:
        worker.stdout.readline()
        _, server, *bots = family(worker.pid)
        try:
            assert len(bots) == 3
            yield worker, server, bots
        finally:
            for pid in alive([worker.pid, server, *bots]):
                os.kill(pid, signal.SIGKILL)


@pytest.mark.pitfall("processes left behind")
def test_no_process_or_file_outlives_a_killed_worker(tmp_path):
    with worker_in_a_match(tmp_path) as (worker, server, bots):
        assert (
            list(tmp_path.rglob("bot.py"))
            or "memory" in Path(f"/proc/{server}/cmdline").read_text()
        )
        worker.kill()
        wait_for(lambda: not alive([server, *bots]), "them all to end")
    assert list(tmp_path.iterdir()) == []


def test_it_is_the_death_signal_that_ends_a_stubborn_bot(tmp_path):
    with worker_in_a_match(tmp_path, "parent-death") as (worker, server, bots):
        worker.kill()
        wait_for(lambda: len(alive([server, *bots])) == 1, "all but one to end")
        assert not alive([server])


@pytest.mark.pitfall("processes left behind")
def test_no_process_descriptor_or_file_outlives_its_match(referee_with):
    referee = referee_with()
    referee.play(spec())
    descriptors = len(list(Path("/proc/self/fd").iterdir()))
    referee.play(spec("import os\ndef act(view): os._exit(1)", "syntax error", games=3))
    assert children(referee._launcher._server.pid) == []
    assert list(referee._launcher._folders.iterdir()) == []
    assert len(list(Path("/proc/self/fd").iterdir())) <= descriptors


@pytest.mark.pitfall("game that never started")
def test_a_dead_fork_server_is_the_platforms_failure_and_is_replaced():
    launcher = ForkServer(RUNNER)
    with Referee(launcher=launcher) as referee:
        with pytest.raises(SandboxError, match="fork server has stopped"):
            referee.play(spec(games=50), on_game=lambda _: launcher._server.kill())
        assert faults(referee.play(spec())) == [{}] * 3


@pytest.mark.pitfall("game that never started")
def test_a_runtime_that_cannot_load_is_the_platforms_failure():
    referee = Referee(launcher=ForkServer("absent"))
    with referee, pytest.raises(SandboxError, match="No module named 'absent'"):
        referee.play(spec())


@pytest.mark.pitfall("game that never started")
def test_a_game_that_the_runner_lacks_is_the_platforms_failure(referee, monkeypatch):
    known = games.get("no-thanks")
    monkeypatch.setattr(games, "get", lambda name, rules: known)
    with pytest.raises(SandboxError, match="There is no game"):
        referee.play(spec(game="installed-later"))


def test_the_fork_server_outlives_the_thread_that_started_it():
    launcher = ForkServer(RUNNER)
    with Referee(launcher=launcher) as referee:
        thread = threading.Thread(target=referee.play, args=[spec()])
        thread.start()
        thread.join()
        server = launcher._server.pid
        referee.play(spec())
        assert launcher._server.pid == server
    assert not alive([server])
