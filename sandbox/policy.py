"""All that a child may do. Whatever is not listed here fails with a PermissionError."""

import site
import sysconfig
from pathlib import Path
from typing import Literal

from sandbox.kernel.seccomp import Argument, Rule

Guard = Literal[
    "environment", "descriptors", "parent-death", "limits", "capabilities", "landlock", "seccomp"
]
"""The separate defences. Tests turn each off, to show that it is the one that holds."""

# These are the same on x86_64 and aarch64.
_O_ACCMODE, _O_WRONLY, _O_TRUNC = 0o3, 0o1, 0o1000
_F_DUPFD, _F_GETFD, _F_SETFD, _F_GETFL, _F_DUPFD_CLOEXEC = 0, 1, 2, 3, 1030
_FIONCLEX, _FIOCLEX = 0x5450, 0x5451
_MADV_DONTNEED, _MADV_FREE = 4, 8
_MAP_SHARED, _MAP_ANONYMOUS = 0x1, 0x20
_FUTEX_PRIVATE = 128
_SIGN = 1 << 31


def _allow(names: str) -> list[Rule]:
    return [Rule(name) for name in names.split()]


def _allow_only(name: str, argument: int, *values: int) -> list[Rule]:
    return [Rule(name, Argument(argument, value)) for value in values]


SYSTEM_CALLS = [
    # The descriptors that it has.
    *_allow("read write readv writev pread64 lseek fstat close dup dup2 dup3"),
    # Not locks, leases, larger pipes, or signals to a descriptor's "owner".
    *_allow_only("fcntl", 1, _F_DUPFD, _F_GETFD, _F_SETFD, _F_GETFL, _F_DUPFD_CLOEXEC),
    *_allow_only("ioctl", 1, _FIONCLEX, _FIOCLEX),
    # Its own memory.
    *_allow("brk munmap mremap mprotect"),
    # Anonymous shared memory stays allocated while one page of it is mapped, unseen by RLIMIT_AS.
    Rule("mmap", Argument(3, 0, mask=_MAP_SHARED)),
    Rule("mmap", Argument(3, 0, mask=_MAP_ANONYMOUS)),
    *_allow_only("madvise", 2, _MADV_DONTNEED, _MADV_FREE),
    # A shared futex on a library's page would be a line to another child.
    Rule("futex", Argument(1, _FUTEX_PRIVATE, mask=_FUTEX_PRIVATE)),
    # Clocks and waiting. Negative numbers name the clocks of other processes.
    Rule("clock_gettime", Argument(0, 0, mask=_SIGN)),
    Rule("clock_nanosleep", Argument(0, 0, mask=_SIGN)),
    *_allow("clock_getres gettimeofday time times getrusage"),
    *_allow("nanosleep poll ppoll select pselect6 pause restart_syscall"),
    # Its own signal handlers and alarms.
    *_allow("rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack alarm setitimer getitimer"),
    # Facts about itself. Limits may be read, but not set.
    *_allow("getpid gettid getuid geteuid getgid getegid getcwd uname getrandom"),
    Rule("sched_getaffinity", Argument(0, 0)),
    Rule("prlimit64", Argument(0, 0), Argument(2, 0), Argument(2, 0, high=True)),
    *_allow("exit exit_group"),
]

FILE_SYSTEM_CALLS = [
    # Landlock decides which files open. Before its version 3 it let a file that was opened
    # for reading be truncated.
    Rule("openat", Argument(2, 0, mask=_O_TRUNC)),
    Rule("openat", Argument(2, _O_WRONLY, mask=_O_ACCMODE)),
    Rule("open", Argument(1, 0, mask=_O_TRUNC)),
    Rule("open", Argument(1, _O_WRONLY, mask=_O_ACCMODE)),
    *_allow("stat lstat newfstatat statx access faccessat faccessat2 readlink readlinkat"),
    *_allow("getdents64 chdir fchdir"),
]
"""Allowed only under Landlock. In memory mode no system call takes a path."""

RESOURCE_LIMITS = {
    # Too small for a file. Unlike 0, it also stops the kernel from piping a dump to a program.
    "RLIMIT_CORE": 1,
    "RLIMIT_FSIZE": 0,
    "RLIMIT_MEMLOCK": 0,
    "RLIMIT_NOFILE": 64,
    "RLIMIT_NPROC": 0,
}
"""RLIMIT_AS is set too, to the size of the runtime plus the child's allowance."""

WRITABLE = [Path("/dev/null")]


def standard_library() -> tuple[Path, list[Path]]:
    """The folder that may be listed, and the paths that may be read.

    Installed packages often lie inside that folder, so it cannot be opened as a whole.
    """
    root = Path(sysconfig.get_path("stdlib")).resolve()
    packages = [Path(path).resolve() for path in site.getsitepackages()]
    readable = [
        path
        for path in root.iterdir()
        if path.name not in ("site-packages", "dist-packages")
        # Debian links sitecustomize.py to the host's settings.
        and path.stem != "sitecustomize"
        and not any(folder.is_relative_to(path) for folder in packages)
    ]
    extensions = Path(sysconfig.get_config_var("DESTSHARED") or root).resolve()
    if extensions.is_dir() and not extensions.is_relative_to(root):
        readable.append(extensions)
    return root, readable
