import os
import re
import subprocess
import sys

import pytest

from arena.environment import CHECKOUT


@pytest.mark.pitfall("killed worker")
@pytest.mark.pitfall("result sent twice")
@pytest.mark.services
def test_nothing_is_lost_stuck_or_counted_twice_under_every_kind_of_fault():
    production = ["--production"] * ("ARENA_TEST_POSTGRES" in os.environ)
    command = [sys.executable, "-m", "benchmarks.chaos", "--matches", "20", *production]
    done = subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    counts = dict(re.findall(r"^\| (.+) \| (\d+) \|$", done.stdout, re.MULTILINE))
    assert int(counts["Matches played more than once"]) > 0
