"""The processes below one that we started."""

import contextlib
import os
import signal
import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from sandbox.kernel import libc


def _parents() -> dict[int, int]:
    parents = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError, ValueError):
            state, parent = stat.read_text().rpartition(")")[2].split()[:2]
            if state != "Z":
                parents[int(stat.parent.name)] = int(parent)
    return parents


def children(pid: int) -> list[int]:
    return sorted(child for child, parent in _parents().items() if parent == pid)


def family(pid: int) -> list[int]:
    """The process and all of its descendants."""
    parents, found = _parents(), [pid]
    for member in found:
        found += [child for child, parent in parents.items() if parent == member]
    return found


def alive(pids: list[int]) -> list[int]:
    return sorted(set(pids) & _parents().keys())


def cpu_seconds(pids: Iterable[int]) -> float:
    """So far, with that of their children that have ended."""
    ticks = 0
    for pid in pids:
        with contextlib.suppress(OSError):
            fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
            ticks += sum(map(int, fields[11:15]))
    return ticks / os.sysconf("SC_CLK_TCK")


def limit_file_size(pids: list[int], size: str, **as_user: Any) -> None:
    """Sets the soft limit, which only the processes' own user is sure to be allowed to."""
    for pid in pids:
        command = ["prlimit", f"--pid={pid}", f"--fsize={size}:"]
        subprocess.run(command, capture_output=True, **as_user)


def end_with_parent() -> None:
    """For `preexec_fn`: a run that is killed leaves no server behind."""
    libc.call("prctl", libc.PR_SET_PDEATHSIG, signal.SIGINT)
