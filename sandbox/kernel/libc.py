"""The system calls that Python does not wrap."""

import ctypes
import functools
import os
import platform
from typing import Any

from sandbox.kernel import syscalls

PR_SET_PDEATHSIG = 1
PR_SET_SECCOMP = 22
PR_SET_NO_NEW_PRIVS = 38


@functools.cache
def _function() -> Any:
    function = ctypes.CDLL(None, use_errno=True).syscall
    function.restype = ctypes.c_long
    function.argtypes = [ctypes.c_long, *[ctypes.c_void_p] * 6]
    return function


@functools.cache
def _number(name: str) -> int | None:
    return syscalls.number(name, platform.machine())


def call(name: str, *arguments: object) -> int:
    """Make a system call with integers, bytes or ctypes buffers. Raises OSError."""
    result: int = _function()(_number(name), *arguments, *[0] * (6 - len(arguments)))
    if result == -1:
        code = ctypes.get_errno()
        raise OSError(code, f"{name}: {os.strerror(code)}")
    return result
