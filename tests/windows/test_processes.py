"""Bots that hang or crash on Windows, where python.exe is a launcher and clocks are coarse."""

import pytest

from benchmarks.harness.waiting import wait_for
from tests.bots.submission.samples import write_folder

# Nothing else in its process runs meanwhile, not even the thread that watches the parent.
STUCK_IN_C = "any(iter(int, 1))"


def bot(statement):
    return f"import ctypes, os, time\ndef act(view):\n    {statement}\n".encode()


def test_bots_that_hang_or_crash_lose_and_leave_nothing_behind(windows):
    bots = {
        "1 boucle.py": bot("while True: pass"),
        "2 coincé.py": bot(STUCK_IN_C),
        "3 dort.py": bot("time.sleep(600)"),
        "4 planté.py": bot("memoryview((ctypes.c_char * 1).from_address(8)).cast('B')[0]"),
        "5 parti.py": bot("os._exit(7)"),
    }
    write_folder(windows.folder, bots)
    ended = windows.arena("play", "no-thanks", "*.py", "--games", "1", "--time-ms", "200", "--json")
    reports = ended.json["bots"]
    assert [each["faults"] for each in reports] == [{"timeout": 1}] * 3 + [{"crash": 1}] * 2
    assert "access violation" in reports[3]["log"] and "status 7" in reports[4]["log"]
    assert not windows.working_in(windows.temp)
    assert not list(windows.temp.glob("botarena-*"))


def test_a_quick_bot_is_not_blamed_for_a_tick_of_the_clock(windows):
    write_folder(
        windows.folder, {"vif.py": bot("return view.legal_actions[sum(range(50_000)) * 0]")}
    )
    match = ["play", "menorah", "vif.py", "vif.py", "--games", "1", "--move-ms", "8"]
    assert [each["faults"] for each in windows.arena(*match, "--json").json["bots"]] == [{}, {}]


@pytest.mark.pitfall("processes left behind")
def test_no_bot_outlives_a_command_that_is_killed(windows):
    write_folder(windows.folder, {"bot.py": bot(f"open('began', 'w'), {STUCK_IN_C}")})
    match = ["compare", "kuhn-poker", "bot.py", "bot.py", "--jobs", "1", "--time-ms", "600000"]
    with windows.starting_arena(*match) as command:
        wait_for(lambda: list(windows.temp.glob("botarena-*/began")), "the bot to begin")
        assert windows.working_in(windows.temp)
        command.kill()
    wait_for(lambda: not windows.working_in(windows.profile), "all its processes to end", 30)
