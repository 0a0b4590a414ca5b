"""The repository as Git for Windows checks it out."""

import subprocess

from arena.environment import CHECKOUT
from tests.needs import need


def test_no_file_gets_other_line_endings(tmp_path):
    need((CHECKOUT / ".git").exists(), "A clone of the repository")
    for conversion in ("true", "false"):
        git = ["git", "-c", f"core.autocrlf={conversion}", "checkout-index", "--all"]
        subprocess.run([*git, f"--prefix={tmp_path}/{conversion}/"], cwd=CHECKOUT, check=True)
    assert b"\r" not in (tmp_path / "true/run").read_bytes()
    subprocess.run(["diff", "--recursive", "--brief", "true", "false"], cwd=tmp_path, check=True)
