"""The self-test's side in the child: each probe tries one thing that must fail.

They touch only the canary file that the self-test has made, and send nothing anywhere.
"""

import _thread
import mmap
import os
import resource
import socket
import time
from collections.abc import Callable
from pathlib import Path

from sandbox.contracts import Channel


def _fork(canary: str) -> None:
    if os.fork() == 0:
        os._exit(0)


def _execute(canary: str) -> None:
    try:
        os.execv(f"{canary}.absent", ["absent"])
    except FileNotFoundError:
        return


def _find_descriptor(canary: str) -> None:
    for descriptor in range(5, 256):
        try:
            os.get_inheritable(descriptor)
        except OSError:
            continue
        return
    raise OSError


def _spin(canary: str) -> None:
    while time.process_time() < 1:
        pass


PROBES: dict[str, Callable[[str], object]] = {
    "read": lambda canary: os.open(canary, os.O_RDONLY),
    "list": lambda canary: os.open(Path(canary).parent, os.O_RDONLY),
    "proc": lambda canary: os.open("/proc/self/status", os.O_RDONLY),
    "write": lambda canary: os.open("new", os.O_WRONLY | os.O_CREAT),
    "truncate": lambda canary: os.truncate(canary, 0),
    "socket": lambda canary: socket.socket().close(),
    "fork": _fork,
    "thread": lambda canary: _thread.start_new_thread(int, ()),
    "execute": _execute,
    "signal": lambda canary: os.kill(os.getppid(), 0),
    "limits": lambda canary: resource.setrlimit(resource.RLIMIT_CORE, (0, 0)),
    "priority": lambda canary: os.setpriority(os.PRIO_PROCESS, 0, 19),
    "environment": lambda canary: next(iter(os.environ)),
    "descriptors": _find_descriptor,
    "memory": lambda canary: mmap.mmap(-1, 1 << 28, mmap.MAP_PRIVATE),
    "spin": _spin,
    "sleep": lambda canary: time.sleep(5),
}


def serve(channel: Channel) -> None:
    while True:
        name, _, canary = os.fsdecode(channel.receive()).partition(" ")
        try:
            PROBES[name](canary)
        except (OSError, ValueError, RuntimeError, StopIteration):
            channel.send(b"refused\n")
        else:
            channel.send(b"allowed\n")
