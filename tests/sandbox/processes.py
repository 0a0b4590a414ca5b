"""Looks at processes from outside."""

import contextlib
import time
from pathlib import Path


def _stat(pid):
    return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split()


def family(parent):
    """All its descendants, the oldest generation first."""
    children = []
    for path in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if int(_stat(path.name)[1]) == parent:
                children.append(int(path.name))
    return children + [pid for child in children for pid in family(child)]


def is_alive(pid):
    try:
        return _stat(pid)[0] not in "ZX"
    except OSError:
        return False


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "The condition never came to hold"
        time.sleep(0.02)
