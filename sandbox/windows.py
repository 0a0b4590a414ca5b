"""What a plain child needs on Windows."""

import ctypes
import functools
import sys
from typing import Any

_EXTENDED_LIMITS = 9
_DIE_ON_UNHANDLED_EXCEPTION, _KILL_ON_JOB_CLOSE = 0x400, 0x2000
_SET_QUOTA_AND_TERMINATE = 0x101


class _BasicLimits(ctypes.Structure):
    _fields_ = [
        ("times", ctypes.c_int64 * 2),
        ("flags", ctypes.c_uint32),
        ("working_set", ctypes.c_size_t * 2),
        ("processes", ctypes.c_uint32),
        ("affinity", ctypes.c_size_t),
        ("classes", ctypes.c_uint32 * 2),
    ]


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

    _fields_ = [
        ("basic", _BasicLimits),
        ("io", ctypes.c_uint64 * 6),
        ("memory", ctypes.c_size_t * 4),
    ]


if sys.platform == "win32":
    import msvcrt

    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = ctypes.c_void_p

    @functools.cache
    def _job() -> Any:
        """Its handle closes when this process ends, however it ends."""
        job = ctypes.c_void_p(_kernel.CreateJobObjectW(None, None))
        limits = _Limits(_BasicLimits(flags=_KILL_ON_JOB_CLOSE | _DIE_ON_UNHANDLED_EXCEPTION))
        size = ctypes.sizeof(limits)
        _kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, ctypes.byref(limits), size)
        return job

    def end_with_this_process(pid: int) -> None:
        """Even a child that is deep in C code, and so cannot notice that its parent has gone.

        A virtual environment's python.exe is a launcher, which does the same for the real one.
        """
        child = ctypes.c_void_p(_kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, pid))
        _kernel.AssignProcessToJobObject(_job(), child)
        _kernel.CloseHandle(child)

    def crash_without_a_dialog() -> None:
        """A dialog would hold the process until somebody clicked."""
        msvcrt.SetErrorMode(msvcrt.SEM_FAILCRITICALERRORS | msvcrt.SEM_NOGPFAULTERRORBOX)
