import json
import os
import platform
import subprocess
import sys
from subprocess import PIPE

import pytest
from django.db import connection

from arena.competitions.models import Competition
from arena.matches.models import Match, Worker
from benchmarks.harness.site import Site
from bots.referee import Referee
from sandbox import SandboxError, available, host
from tests.arena.matches.helpers import queue_match

# Makes one system call fail for an `arena` command, as it does on a kernel that lacks it.
ARENA_WITHOUT = """
import errno, platform, struct, sys
from sandbox.kernel import libc, seccomp, syscalls
number = syscalls.number(sys.argv.pop(), platform.machine())
fail, allow = (6, 0, 0, 0x50000 | errno.ENOSYS), (6, 0, 0, seccomp.ALLOW)
steps = [(0x20, 0, 0, 0), (0x15, 0, 1, number), fail, allow]
libc.call("prctl", libc.PR_SET_NO_NEW_PRIVS, 1)
seccomp.install(b"".join(struct.pack("=HBBI", *step) for step in steps))
from arena.cli.main import main
main()
"""


@pytest.mark.pitfall("privileged container")
def test_every_check_holds(confined):
    assert [check for check in confined.checks() if check.trouble] == []


@pytest.mark.parametrize(
    ("guard", "promise"),
    [
        ("seccomp", "No network"),
        ("landlock", "No reading of other files"),
        ("limits", "Memory is limited"),
        ("environment", "An empty environment"),
        ("descriptors", "No inherited descriptors"),
    ],
)
def test_the_self_test_notices_a_missing_guard(referee_with, guard, promise):
    if guard == "landlock" and host.best_mode() != "landlock":
        pytest.skip("needs Landlock")
    with pytest.raises(SandboxError, match=promise):
        referee_with(without=[guard]).self_test()


@pytest.mark.pitfall("privileged container")
def test_a_host_without_a_sandbox_gets_no_referee_unless_it_asks_for_a_plain_one(monkeypatch):
    monkeypatch.setattr(platform, "system", lambda: "Darwin")
    assert not available()
    with pytest.raises(SandboxError, match="needs Linux"):
        Referee()
    with pytest.raises(SandboxError, match="no sandbox"):
        Referee(sandboxed=False).self_test()


@pytest.mark.parametrize(
    ("missing", "status", "mode", "advice"),
    [
        ("landlock_create_ruleset", 0, "memory", "no Landlock"),
        ("prctl", 1, "plain", "unconfined"),
        ("capset", 1, host.best_mode(), "refuse to run uploads"),
    ],
)
def test_doctor_says_what_a_kernel_lacks_and_what_to_do(missing, status, mode, advice):
    command = [sys.executable, "-c", ARENA_WITHOUT, "doctor", "--json", missing]
    result = subprocess.run(command, capture_output=True)
    report = json.loads(result.stdout)
    assert (result.returncode, report["ok"], report["mode"]) == (status, not status, mode)
    assert advice in report["advice"]


@pytest.mark.pitfall("privileged container")
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("command", ["worker", "up --port 0"])
def test_a_host_that_cannot_confine_bots_refuses_to_start_and_plays_nothing(command, tmp_path):
    match = queue_match()
    # The test's own database, since a new one would take seconds to migrate.
    server = os.environ.get("ARENA_TEST_POSTGRES", "sqlite:///").rpartition("/")[0]
    site = Site(tmp_path, DATABASE_URL=f"{server}/{connection.settings_dict['NAME']}")
    # Without capset the host seems to have a sandbox, until it is tried.
    arguments = [sys.executable, "-c", ARENA_WITHOUT, *command.split(), "capset"]
    with subprocess.Popen(arguments, env=site.env, stdout=PIPE, stderr=PIPE, text=True) as process:
        try:
            output, errors = process.communicate(timeout=60)
        finally:
            process.terminate()  # Killing a worker that did start would orphan its children.
    assert (process.returncode, output) == (2, "")
    assert "capset" in errors and "Traceback" not in errors
    assert Competition.objects.exists(), "It never opened this database"
    match.refresh_from_db()
    assert (match.status, match.attempt) == (Match.Status.QUEUED, 0)
    assert not Worker.objects.exists()
