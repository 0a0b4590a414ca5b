import os
import signal

from benchmarks.harness.processes import alive, children, family
from benchmarks.harness.waiting import wait_for


def kill_children(process):
    """Returns once all that they had started has ended too."""
    doomed = family(process.pid)[1:]
    for child in children(process.pid):
        os.kill(child, signal.SIGKILL)
    wait_for(lambda: not alive(doomed), "the killed processes and their own to end")
