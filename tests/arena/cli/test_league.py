import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.harness.waiting import wait_for

BOTS = ["house:guide", "house:starter", "house:random"]


def test_its_rows_are_those_of_rate_for_its_records_on_any_number_of_cores(arena):
    for folder, code in (("old", "def act(view): return 'take'"), ("new", "1 / 0")):
        Path(folder).mkdir()
        Path(folder, "bot.py").write_text(code)
    command = ["league", "no-thanks", "old/bot.py", "new/bot.py", "house:guide", "--seed", 1]
    ended = arena(*command, "--games", 40, "--jobs", 2, "--records", "r.jsonl", "--json")
    assert [row["name"] for row in ended.json] == ["house:guide", "old/bot.py", "new/bot.py"]
    assert ended.json == [pytest.approx(row) for row in arena("rate", "r.jsonl", "--json").json]
    assert "new/bot.py faulted" in ended.err and "budget of 40 games" in ended.err
    table = arena(*command, "--games", 40, "--jobs", 1, "--records", "again.jsonl").out
    assert Path("again.jsonl").read_bytes() == Path("r.jsonl").read_bytes()
    assert "benched" in table and "Head to head" in table


def test_ctrl_c_keeps_the_table(tmp_path):
    records = tmp_path / "r.jsonl"
    flags = ["--margin", "1", "--jobs", "1", "--records", records, "--json"]
    with subprocess.Popen(
        [sys.executable, "-m", "arena.cli", "league", "no-thanks", BOTS[0], *BOTS, *flags],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        try:
            wait_for(lambda: records.exists() and records.stat().st_size, "the first games")
        finally:
            os.killpg(command.pid, signal.SIGINT)
        out, err = command.communicate(timeout=60)
    assert command.returncode == 0 and b"you stopped it" in err and b"Traceback" not in err
    assert {row["games"] for row in json.loads(out)} == {len(records.read_bytes().splitlines())}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (BOTS[:1], "at least two bots"),
        ([*BOTS, "--players", 1], "players"),
        ([*BOTS, "--seconds", "nan"], "--seconds must be above 0"),
        ([*BOTS, "missing.py"], "Cannot read missing.py"),
    ],
)
def test_bad_input_is_named(arena, arguments, message):
    ended = arena("league", "no-thanks", *arguments)
    assert ended.status == 2 and message in ended.err
