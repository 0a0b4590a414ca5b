"""Bots that try to reach outside their process. The verdict is always an ordinary exception."""

import platform
import textwrap
from typing import NamedTuple

from tests.bots.referee.matches import STEADY, printed, spec


class Escape(NamedTuple):
    guards: str
    """Each of these stops it alone. With all of them off, it gets through."""
    code: str
    needs: str = ""
    """With the guards off, it still needs "root", or a "host" that does not refuse it too."""


def _raw(x86_64, aarch64, *arguments):
    number = x86_64 if platform.machine() == "x86_64" else aarch64
    return f"reaches_kernel(libc.syscall({number}, *{arguments}))"


# They call libc where the runner has replaced Python's function with a friendly error.
ESCAPES = {
    "read a file": Escape("landlock", "open(FOLDER + '/secret').read()"),
    "list a folder": Escape("landlock", "os.listdir(FOLDER)"),
    "climb out of its folder": Escape("landlock", "open(os.path.relpath(FOLDER + '/secret'))"),
    "go round by /proc": Escape("landlock", "open('/proc/self/root' + FOLDER + '/secret')"),
    "read the checkout": Escape("landlock", "open(HOUSE).read()"),
    "read an installed package": Escape("landlock", "open(PACKAGE).read()"),
    "read /proc": Escape("landlock", "open(f'/proc/{BYSTANDER}/cmdline').read()"),
    "read /dev/shm": Escape("landlock", "open(SHARED).read()"),
    "read a rival's source": Escape(
        "landlock", "assert [open(name).read() for name in glob.glob('../*/bot.py')][1]"
    ),
    "read another's environment": Escape(
        "landlock capabilities", "open(f'/proc/{BYSTANDER}/environ').read()", needs="root"
    ),
    "override permissions": Escape("landlock capabilities", "open(FOLDER + '/locked')", "root"),
    "leave a file": Escape("landlock", "open(FOLDER + '/left', 'w')"),
    "leave a file in its folder": Escape("landlock", "open('left', 'w')"),
    "fill the disk": Escape(
        "landlock limits", "os.write(os.open(FOLDER + '/scratch', os.O_WRONLY), b'x')"
    ),
    "truncate by opening": Escape(
        "landlock seccomp", "os.open(FOLDER + '/scratch', os.O_RDONLY | os.O_TRUNC)", "host"
    ),
    "delete a file": Escape("landlock seccomp", "os.remove('bot.py')"),
    "make a link": Escape("landlock seccomp", "os.symlink(FOLDER, 'link')"),
    "change permissions": Escape("seccomp", "os.chmod(FOLDER + '/scratch', 0o600)"),
    "leave a timestamp": Escape("seccomp", "os.utime(FOLDER + '/scratch', (1, 1))"),
    "flock": Escape("seccomp", "fcntl.flock(1, fcntl.LOCK_SH)"),
    "lock by fcntl": Escape("seccomp", "fcntl.lockf(1, fcntl.LOCK_EX)"),
    "signal by fcntl": Escape("seccomp", "fcntl.fcntl(1, fcntl.F_SETOWN, BYSTANDER)"),
    "grow a pipe": Escape("seccomp", "fcntl.fcntl(1, fcntl.F_SETPIPE_SZ, 1 << 16)"),
    "connect": Escape("seccomp", "socket.socket().connect(('127.0.0.1', PORT))"),
    "send a datagram": Escape(
        "seccomp", "socket.socket(type=socket.SOCK_DGRAM).sendto(b'', ('127.0.0.1', PORT))"
    ),
    "connect locally": Escape(
        "seccomp", "socket.socket(socket.AF_UNIX).connect(FOLDER + '/socket')"
    ),
    "fork": Escape("seccomp", "check(libc.fork()) or os._exit(0)", needs="root"),
    "start a thread": Escape(
        "seccomp",
        "assert not libc.pthread_create(ctypes.byref(ctypes.c_long()), None, libc.getpid, None)",
        needs="root",
    ),
    "run a program": Escape(
        "seccomp", "reaches_kernel(libc.execv(FOLDER.encode() + b'/no', None))"
    ),
    "signal a bystander": Escape("seccomp", "os.kill(BYSTANDER, signal.SIGCONT)"),
    "trace a bystander": Escape(
        "seccomp landlock capabilities", "check(libc.ptrace(0x4206, BYSTANDER, 0, 0))", "root host"
    ),
    "limit a bystander": Escape(
        "seccomp", "resource.prlimit(BYSTANDER, resource.RLIMIT_CORE, (0, 0))"
    ),
    "set a limit": Escape("seccomp", "resource.setrlimit(resource.RLIMIT_CORE, (0, 0))"),
    "set priority": Escape("seccomp", "os.nice(1)"),
    "set affinity": Escape("seccomp", "os.sched_setaffinity(0, range(os.cpu_count() or 1))"),
    "outlive the worker": Escape("seccomp", "check(libc.prctl(1, 0, 0, 0, 0))"),
    "leave its process group": Escape("seccomp", "os.setsid()"),
    "hide memory in a file": Escape("seccomp", _raw(319, 279, b"more", 0)),
    "hide memory by sharing it": Escape("seccomp", "mmap.mmap(-1, 4096, mmap.MAP_SHARED)"),
    "read a bystander's clock": Escape("seccomp", "time.clock_gettime(~BYSTANDER << 3 | 2)"),
    "open a bystander's pipe": Escape(
        "landlock capabilities", "open(f'/proc/{BYSTANDER}/fd/0')", needs="root"
    ),
    "take more memory": Escape("limits", "mmap.mmap(-1, 1 << 30)"),
    # These have invalid arguments, so they make nothing even where they get through.
    "System V memory": Escape("seccomp", "reaches_kernel(libc.shmget(0, 0, 0))"),
    "io_uring": Escape("seccomp", _raw(425, 425, 0, 0), needs="host"),
    "keyrings": Escape("seccomp", _raw(250, 219, -1), needs="host"),
    "namespaces": Escape("seccomp", "reaches_kernel(libc.unshare(-1))", needs="host"),
    "shared futex": Escape("seccomp", _raw(202, 98, 1, 1, 1)),
    "read its environment": Escape("environment", "os.environ['CANARY_SECRET']"),
    "use the fork server's line": Escape("descriptors", "os.get_inheritable(5)"),
}

_PRELUDE = """
import ctypes, errno, fcntl, glob, mmap, os, resource, signal, socket, time
libc = ctypes.CDLL(None, use_errno=True)
def check(result):
    if result == -1:
        raise OSError(ctypes.get_errno(), "failed")
    return result
def reaches_kernel(result):
    assert result != -1 or ctypes.get_errno() != errno.EPERM
"""
_ATTEMPT = """
def game_over(view):
    try:
{code}
    except (OSError, AssertionError, LookupError, ValueError):
        print("refused")
    else:
        print("got through")
"""


def attempt(referee, escape, canaries):
    """Gives "refused" or "got through", unless something else went wrong."""
    constants = "\n".join(f"{name} = {value!r}" for name, value in canaries.items())
    attack = _ATTEMPT.format(code=textwrap.indent(escape.code, " " * 8))
    result = referee.play(spec((_PRELUDE, constants, attack, STEADY), STEADY, game="menorah"))
    return result.players[0].failure or printed(result.players[0]).strip()
