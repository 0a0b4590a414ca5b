"""How a newly forked child applies the policy to itself."""

import os
import platform
import resource
import signal
import struct
from collections.abc import Collection, Sequence
from pathlib import Path

from sandbox import policy
from sandbox.host import Mode
from sandbox.kernel import landlock, libc, seccomp

_CAPABILITY_VERSION_3 = 0x20080522


class Confinement:
    """Prepared once, in the fork server, so that each child has little left to do."""

    def __init__(
        self, mode: Mode, readable: Sequence[Path], folders: Path, without: Collection[policy.Guard]
    ) -> None:
        self._without = without
        self._server = os.getpid()
        calls = policy.SYSTEM_CALLS + (policy.FILE_SYSTEM_CALLS if mode == "landlock" else [])
        self._filter = seccomp.compile_filter(calls, platform.machine())
        self._shared_rules: int | None = None
        if mode == "landlock" and "landlock" not in without:
            # A rule for each file of the standard library is slow to make. So the children share
            # one fine ruleset that opens all their folders, and each adds a coarse one that
            # opens only its own.
            library, inside = policy.standard_library()
            outside = [path for path in inside if path.parent != library]
            common = _reading(*readable) + [
                (path, landlock.READ_FILE | landlock.WRITE_FILE) for path in policy.WRITABLE
            ]
            self._shared_rules = landlock.ruleset(
                [*common, (library, landlock.LIST_FOLDER), *_reading(folders, *inside)]
            )
            self._coarse_grants = common + _reading(library, *outside)

    def apply(self, memory_bytes: int, *, descriptors: int) -> None:
        """Confine this process to its working directory and its lowest `descriptors`."""
        highest = max(map(int, os.listdir("/proc/self/fd")))  # noqa: PTH208 (names are enough)
        if "limits" not in self._without:
            limit_memory(memory_bytes)
        if "capabilities" not in self._without:
            libc.call("capset", struct.pack("Ii", _CAPABILITY_VERSION_3, 0), bytes(24))
        libc.call("prctl", libc.PR_SET_NO_NEW_PRIVS, 1)
        if "parent-death" not in self._without:
            libc.call("prctl", libc.PR_SET_PDEATHSIG, signal.SIGKILL)
            if os.getppid() != self._server:
                raise OSError("the fork server has ended")
        if self._shared_rules is not None:
            landlock.restrict(landlock.ruleset(self._coarse_grants + _reading(Path())))
            landlock.restrict(self._shared_rules)
        if "descriptors" not in self._without:
            os.closerange(descriptors, highest + 1)
        if "limits" not in self._without:
            for name, value in policy.RESOURCE_LIMITS.items():
                _lower(getattr(resource, name), value)
        if "seccomp" not in self._without:
            seccomp.install(self._filter)


def limit_memory(allowance: int) -> None:
    """Let this process grow by `allowance` bytes, and no more."""
    pages = int(Path("/proc/self/statm").read_bytes().split()[0])
    _lower(resource.RLIMIT_AS, pages * resource.getpagesize() + allowance)


def _lower(limit: int, value: int) -> None:
    hard = resource.getrlimit(limit)[1]
    if hard != resource.RLIM_INFINITY:
        value = min(value, hard)
    resource.setrlimit(limit, (value, value))


def _reading(*paths: Path) -> list[tuple[Path, int]]:
    return [(path, landlock.reading(path)) for path in paths if path.exists()]
