"""Calls that the sandbox refuses, whatever file they are about."""

import errno
import importlib
import ipaddress
import os
import select
import signal
import socket
import sys
from collections.abc import Callable
from typing import Any, NoReturn

from bots.runner import surroundings
from bots.runner.own_code import OwnCode

Judges = dict[str, Callable[..., object]]
"""By audit event. Each gets the event's arguments, and raises to refuse it."""

_FORBIDDEN = """
    os.chflags os.chmod os.chown os.kill os.killpg os.link os.lockf os.mkdir os.remove os.rename
    os.rmdir os.setxattr os.symlink os.truncate os.utime fcntl.flock fcntl.lockf socket.__new__
    _winapi.CopyFile2 _winapi.CreateFile _winapi.CreateJunction
"""
_STARTING = """
    _thread.start_joinable_thread _thread.start_new_thread _winapi.CreateNamedPipe
    _winapi.CreatePipe _winapi.CreateProcess os.spawn os.startfile
"""
_LOOKING_UP = "socket.getaddrinfo socket.gethostbyaddr socket.gethostbyname"
# Python raises no audit event for these.
_UNAUDITED = {
    os: "fdatasync fsync getlogin mkfifo mknod nice sched_setaffinity setpriority umask",
    select: "epoll kqueue",
    signal: "raise_signal",
}


def judges(own: OwnCode) -> Judges:
    def load_library(name: object) -> None:
        # Linux keeps the libraries that are loaded already, and the site has the same ones.
        if name and sys.platform != "linux" and own.is_calling(("ctypes", "numpy.ctypeslib")):
            raise OSError(f"{name}: cannot open shared object file: the site runs Linux")

    return {
        **dict.fromkeys(_FORBIDDEN.split(), refuse),
        **dict.fromkeys(_STARTING.split(), surroundings.refuse_to_start),
        **dict.fromkeys(_LOOKING_UP.split(), _look_up),
        "ctypes.dlopen": load_library,
        "resource.setrlimit": _set_limit,
    }


def replace_unaudited() -> None:
    for module, names in _UNAUDITED.items():
        vars(module).update({name: refuse for name in names.split() if hasattr(module, name)})
    for name in ("HOME", "HOMEPATH", "USERPROFILE"):
        os.environ.pop(name, None)
    if sys.platform != "win32":
        vars(importlib.import_module("pwd"))["getpwuid"] = _no_user
    locks = vars(importlib.import_module("_multiprocessing"))
    locks["SemLock"] = type("SemLock", (locks["SemLock"],), {"__new__": refuse})


def refuse(*arguments: object, **keywords: object) -> NoReturn:
    raise PermissionError(errno.EPERM, os.strerror(errno.EPERM))


def _look_up(host: Any, *rest: object) -> None:
    try:
        ipaddress.ip_address(host or "::")
    except ValueError:
        raise socket.gaierror(socket.EAI_AGAIN, "Temporary failure in name resolution") from None


def _no_user(uid: int) -> NoReturn:
    raise KeyError(f"getpwuid(): uid not found: {uid}")


def _set_limit(*arguments: object) -> NoReturn:
    raise ValueError("not allowed to raise maximum limit")
