import contextlib
import functools
import os
import subprocess
import sys
from pathlib import Path

import pytest

from bots.referee import Referee
from bots.referee.referee import RUNNER
from sandbox import host
from sandbox.forks import ForkServer
from sandbox.kernel import landlock
from tests.bots.corpus import canaries
from tests.bots.corpus.escapes import ESCAPES, attempt

NOBODY = 65534


@pytest.fixture(scope="module")
def outcome():
    with canaries.canaries() as targets, contextlib.ExitStack() as cleanup:

        @functools.cache
        def referee(mode, without):
            launcher = ForkServer(RUNNER, mode=mode, without=without)
            return cleanup.enter_context(Referee(launcher=launcher))

        yield lambda name, mode=None, without=(): attempt(
            referee(mode, frozenset(without)), ESCAPES[name], targets
        )


@pytest.mark.pitfall("bot read secrets")
@pytest.mark.parametrize("mode", [None, "memory"])
@pytest.mark.parametrize("name", ESCAPES)
def test_an_escape_is_refused(outcome, name, mode):
    assert outcome(name, mode) == "refused"


@pytest.mark.skipif(host.best_mode() != "landlock", reason="needs Landlock")
@pytest.mark.parametrize("name", ESCAPES)
def test_it_is_the_named_guards_that_refuse_it(outcome, name):
    guards, needs = set(ESCAPES[name].guards.split()), ESCAPES[name].needs
    if "root" in needs and os.getuid() != 0:
        pytest.skip("only root gets through with the guards off")
    unguarded = outcome(name, without=guards)
    if unguarded == "refused" and "host" in needs:
        pytest.skip("this host refuses it too")
    assert unguarded == "got through"
    for kept in guards - ({"landlock"} if landlock.version() < 3 else set()):
        assert outcome(name, without=guards - {kept}) == "refused", kept


@pytest.mark.pitfall("privileged container")
@pytest.mark.skipif(os.getuid() != 0, reason="the other tests already run as an ordinary user")
def test_the_corpus_passes_as_an_ordinary_user():
    root = Path(__file__).parents[3]
    packages = [path for path in sys.path if path.endswith("-packages")]
    environment = {"PYTHONPATH": os.pathsep.join([str(root), *packages])}

    def run(python, *arguments):
        user = {"user": NOBODY, "group": NOBODY, "extra_groups": []}
        command = [python, *arguments]
        return subprocess.run(command, env=environment, cwd="/", capture_output=True, **user)

    for python in (sys.executable, f"/usr/bin/python3.{sys.version_info.minor}"):
        with contextlib.suppress(OSError):
            if run(python, "-c", "import bots.runner").returncode == 0:
                break
    else:
        pytest.skip("an ordinary user can read no Python with these packages")
    result = run(python, "-m", "tests.bots.corpus")
    assert result.returncode == 0, (result.stdout + result.stderr).decode()
    assert f"as user {NOBODY}".encode() in result.stdout
