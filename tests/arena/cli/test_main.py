import subprocess
import sys

import pytest

from arena.cli.main import _MODULES, build_app
from arena.environment import CHECKOUT

THREE = ["house:random"] * 3


def test_every_command_is_found_in_its_own_module():
    for commands in _MODULES.values():
        registered = build_app(commands[0]).registered_commands
        assert set(commands) <= {each.name or each.callback.__name__ for each in registered}


def test_help_and_the_local_commands_do_not_load_django(tmp_path):
    script = """
import sys
from arena.cli.main import main
for line in [
    "--help", "games", "new no-thanks", "check no-thanks bot.py",
    "play no-thanks bot.py bot.py house:random --games 3 --records r --html h.html",
    "replay r", "rate r", "debug bot.py r --move 1", "logout",
]:
    try:
        main(line.split())
    except SystemExit as end:
        assert end.code == 0, line
assert "django" not in sys.modules
"""
    environment = {"XDG_CONFIG_HOME": str(tmp_path), "PYTHONPATH": str(CHECKOUT)}
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, env=environment, capture_output=True
    )
    assert done.returncode == 0, done.stderr.decode()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["new", "chess"], "no-thanks"),
        (["check", "no-thanks", "absent.py"], "absent.py: No such file"),
        (["check", "no-thanks", ""], "empty"),
        (["check", "no-thanks", "house:random", "--players", "2"], "3 to 7"),
        (["play", "no-thanks", "house:random"], "3 to 7"),
        (["play", "no-thanks", "house:nobody", *THREE], "starter"),
        (["play", "no-thanks", "guide", *THREE], "house:guide"),
        (["play", "no-thanks", *THREE, "--option", "chips=0"], "1 to 55"),
        (["play", "no-thanks", *THREE, "--option", "colour=red"], "chips"),
        (["play", "no-thanks", *THREE, "--records", "absent/r.jsonl"], "absent/r.jsonl"),
        (["play", "no-thanks", *THREE, "--records", "."], "Is a directory"),
        (["play", "no-thanks", *THREE, "--records", "r", "--html", "./r"], "the same file"),
        (["replay", "absent.jsonl"], "absent.jsonl: No such file"),
        (["status"], "arena login"),
        (["login", "ftp://arena.invalid"], "not a site's address"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(arena, arguments, words):
    ended = arena(*arguments)
    assert (ended.status, ended.out, ended.err.count("\n")) == (2, "", 1)
    assert words in ended.err


def test_bad_usage_is_status_2(arena):
    assert arena("dance").status == 2
    assert arena("play", "no-thanks", *THREE, "--games", "0").status == 2
