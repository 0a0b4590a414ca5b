"""`./run` itself. CI goes through it to install everything and to start these tests."""

import os
import shutil
import subprocess

from arena.environment import CHECKOUT


def test_a_missing_python_gets_one_clear_line(tmp_path):
    script = shutil.copy(CHECKOUT / "run", tmp_path)
    env = os.environ | {"PYTHON": "no-such-python"}
    done = subprocess.run([script], env=env, capture_output=True, text=True)
    assert done.returncode == 2
    (line,) = done.stderr.splitlines()
    assert "Python 3.11 or later" in line
