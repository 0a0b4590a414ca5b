"""Starting a new Python that can import what this one can, and knows nothing else of it."""

import os
import sys
from pathlib import Path

_SETTINGS = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
}
# Some builds of Python do not start without these.
_INHERITED: tuple[str, ...] = ("LD_LIBRARY_PATH", "PYTHONHOME")
if sys.platform == "win32":
    # There they are the only way to the system's folders, the user's, and Anaconda's libraries.
    _INHERITED += ("SYSTEMROOT", "PATH", "TEMP", "USERPROFILE", "PROCESSOR_ARCHITECTURE")


def command(module: str, *arguments: str) -> list[str]:
    """Runs `module.main(*arguments)`."""
    paths = [str(Path(path).absolute()) for path in sys.path] + [str(Path(__file__).parents[1])]
    script = f"import sys; sys.path[:] = {paths!a}; import {module}; {module}.main(*sys.argv[1:])"
    return [sys.executable, "-s", "-P", "-c", script, *arguments]


def environment() -> dict[str, str]:
    return {name: os.environ[name] for name in _INHERITED if name in os.environ} | _SETTINGS
