"""What a command takes."""

import subprocess
import sys
from collections.abc import Mapping, Sequence

# A process's peak starts at its parent's size, so a small parent stands between.
_PARENT = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)
"""


def usage(command: Sequence[object], env: Mapping[str, str] | None = None) -> tuple[float, float]:
    """Its CPU seconds, and the peak memory of its largest process in MB."""
    printed = subprocess.check_output([sys.executable, "-c", _PARENT, *map(str, command)], env=env)
    seconds, megabytes = map(float, printed.split())
    return seconds, megabytes
