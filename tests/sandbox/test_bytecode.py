import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from arena.environment import CHECKOUT
from sandbox import bytecode


@pytest.fixture
def library(tmp_path):
    """A few modules without their bytecode, as the official image and uv's Pythons have them."""
    (folder := tmp_path / "a library").mkdir()
    for name in ("fractions.py", "queue.py", "sched.py"):
        shutil.copy(Path(sysconfig.get_path("stdlib"), name), folder)
    return folder


def test_the_advised_command_mends_an_uncompiled_library(library):
    assert bytecode.advice("memory", library) is None
    command = bytecode.advice("landlock", library).partition("run: ")[2]
    subprocess.run(command, shell=True, check=True)
    assert bytecode.advice("landlock", library) is None


def test_the_image_compiles_its_library(library):
    (step,) = re.findall(r"^RUN (.*compileall.*)", (CHECKOUT / "Dockerfile").read_text(), re.M)
    path = f"{Path(sys.executable).parent}:{os.defpath}"
    here = step.replace("/usr/local/lib/python3.*/", f"'{library}'")
    assert here != step
    subprocess.run(here, shell=True, check=True, env={"PATH": path})
    assert bytecode.advice("landlock", library) is None
