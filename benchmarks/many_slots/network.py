"""Network namespaces of the benchmark's own, which have no route to anything else."""

import contextlib
import ctypes
import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

SERVERS, SUBNET = "10.0.0.1", "10.0.0.0/24"


def _ip(*words: str) -> None:
    done = subprocess.run(["ip", *words], capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"ip {' '.join(words)}: {done.stderr.strip()} (this needs root)")


@contextlib.contextmanager
def hosts(count: int) -> Iterator[list[str]]:
    """Their names. The caller moves to one more, at SERVERS, which has a veth pair to each."""
    hub, *names = (f"arena-{os.getpid()}-{number}" for number in range(count + 1))
    with contextlib.ExitStack() as cleanup:
        for name in (hub, *names):
            _ip("netns", "add", name)
            cleanup.callback(_ip, "netns", "delete", name)
            _ip("-n", name, "link", "set", "lo", "up")
        _ip("-n", hub, "link", "add", "name", "hub", "up", "type", "bridge")
        _ip("-n", hub, "address", "add", f"{SERVERS}/24", "dev", "hub")
        for number, name in enumerate(names, 2):
            pair = f"link add name to{number} up master hub type veth peer name wire netns {name}"
            _ip("-n", hub, *pair.split())
            _ip("-n", name, "address", "add", f"10.0.0.{number}/24", "dev", "wire")
            _ip("-n", name, "link", "set", "dev", "wire", "up")
        cleanup.enter_context(inside(hub))
        yield names


@contextlib.contextmanager
def inside(name: str) -> Iterator[None]:
    """Processes that are started meanwhile stay there."""
    with Path("/proc/thread-self/ns/net").open() as here, Path("/run/netns", name).open() as there:
        _move_to(there.fileno())
        try:
            yield
        finally:
            _move_to(here.fileno())


def _move_to(namespace: int) -> None:
    # os.setns came with Python 3.12.
    if ctypes.CDLL(None, use_errno=True).setns(namespace, 0):
        raise OSError(ctypes.get_errno(), "setns")
