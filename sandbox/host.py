"""What this host's kernel offers."""

import platform
import sys
from typing import Literal

from sandbox.kernel import landlock, seccomp, syscalls

Mode = Literal["landlock", "memory", "plain"]


def obstacle() -> str | None:
    """Why there can be no sandbox here, or None if there can."""
    if platform.system() != "Linux":
        return f"the sandbox needs Linux, and this is {platform.system()}"
    if platform.machine() not in syscalls.ARCHITECTURES or sys.maxsize < 2**32:
        bits = sys.maxsize.bit_length() + 1
        return (
            "the sandbox needs a 64-bit Python on x86_64 or aarch64, "
            f"and this is a {bits}-bit one on {platform.machine()}"
        )
    if not seccomp.supported():
        return "the kernel, or the emulator that stands in for it, has no seccomp filters"
    return None


def available() -> bool:
    return obstacle() is None


def best_mode() -> Mode:
    if not available():
        return "plain"
    return "landlock" if landlock.version() else "memory"
