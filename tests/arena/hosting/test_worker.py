"""`arena worker` and the processes of its pool."""

import subprocess
import sys

import pytest

from benchmarks.harness.site import Site
from tests.arena.hosting.killing import kill_children
from tests.arena.hosting.uploads import upload, verdict
from tests.bots.referee.matches import SIMPLE

# The worker is gone before its new process has asked the kernel to end the two together.
ORPHANED_AT_BIRTH = """
import os, time
from arena.hosting import setup_django
setup_django()
from arena.jobs.worker import _Worker
worker, parent = _Worker(1, "test", []), os.getpid()
if os.fork():
    os._exit(0)
while os.getppid() == parent:
    time.sleep(0.01)
print("orphaned", flush=True)
worker.on_process_start()
print("lives on", flush=True)
"""


@pytest.mark.pitfall("killed worker")
def test_a_worker_plays_on_after_its_idle_processes_are_killed(new_site):
    site = new_site(ARENA_LADDER="off")
    site.serve("web")
    site.start("beat")
    worker = site.start("worker")
    api = site.client(site.add_user("owner").token)
    verdict(api, upload(api, "first", SIMPLE))
    kill_children(worker)
    assert verdict(api, upload(api, "second", SIMPLE))["status"] == "ready"
    worker.terminate()
    assert worker.wait(60) == 0


@pytest.mark.pitfall("processes left behind")
def test_a_process_that_starts_as_its_worker_is_killed_ends_too(tmp_path):
    command = [sys.executable, "-c", ORPHANED_AT_BIRTH]
    done = subprocess.run(command, env=Site(tmp_path).env, capture_output=True, text=True)
    assert done.stdout == "orphaned\n", done.stderr
