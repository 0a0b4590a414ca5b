"""Tries the sandbox's promises on this host, in real children."""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sandbox.confined import ConfinedProcess
from sandbox.errors import Stopped
from sandbox.forks import ForkServer

_MEMORY_BYTES = 32 << 20
_SHORT_NS, _LONG_NS = 20_000_000, 20_000_000_000

# Descriptors come first, because a probe that succeeds may leave a descriptor open.
_REFUSALS = {
    "No inherited descriptors": ["descriptors"],
    "An empty environment": ["environment"],
    "No reading of other files": ["read", "list", "proc"],
    "No writing of files": ["write", "truncate"],
    "No network": ["socket"],
    "No new processes, programs or threads": ["fork", "execute", "thread"],
    "No signals to other processes": ["signal"],
    "No change of limits or priority": ["limits", "priority"],
    "Memory is limited": ["memory"],
}


class Check(NamedTuple):
    promise: str
    trouble: str | None
    """None if the promise holds."""


def run(server: ForkServer) -> list[Check]:
    with tempfile.NamedTemporaryFile(prefix="botarena-canary-") as canary, _child(server) as child:
        checks = [
            Check(promise, _try(child, names, canary.name)) for promise, names in _REFUSALS.items()
        ]
        checks.append(Check("No capabilities", _capabilities(child.pid)))
    return [
        *checks,
        Check("CPU time is limited", _overrun(server, "spin", "cpu", _SHORT_NS, _LONG_NS)),
        Check("Sleeping is limited", _overrun(server, "sleep", "blocked", _LONG_NS, _SHORT_NS)),
    ]


@contextlib.contextmanager
def _child(server: ForkServer) -> Iterator[ConfinedProcess]:
    with contextlib.closing(server.start({}, _MEMORY_BYTES, lambda _: None, probe=True)) as child:
        yield child


def _try(child: ConfinedProcess, probes: list[str], canary: str) -> str | None:
    for name in probes:
        child.allow(_LONG_NS, _LONG_NS)
        try:
            if child.ask(os.fsencode(f"{name} {canary}")) != b"refused\n":
                return f"the {name} probe got through"
        except Stopped:
            return f"the {name} probe did not answer"
    return None


def _overrun(server: ForkServer, probe: str, reason: str, cpu_ns: int, sleep_ns: int) -> str | None:
    with _child(server) as child:
        child.allow(cpu_ns, sleep_ns)
        try:
            child.ask(probe.encode())
        except Stopped as stop:
            if stop.reason == reason:
                return None
    return f"the {probe} probe was not stopped"


def _capabilities(pid: int) -> str | None:
    try:
        lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    except OSError:
        # Without this, a bot that waits for a CPU cannot be told from one that sleeps.
        return "/proc does not show the process"
    held = [line for line in lines if line.startswith(("CapPrm", "CapEff")) and int(line[7:], 16)]
    return "the process kept some" if held else None
