"""Whether the standard library is compiled. A confined process cannot keep what it compiles."""

import shlex
import sys
import sysconfig
from pathlib import Path

_LIBRARY = Path(sysconfig.get_path("stdlib"))


def advice(mode: str, library: Path = _LIBRARY) -> str | None:
    """What to tell an operator, if bots would compile their imports."""
    # In memory mode all is loaded beforehand, and an unconfined process keeps its bytecode.
    if mode != "landlock":
        return None
    modules = {source.stem for source in library.glob("[a-z]*.py")}
    compiled = library.glob(f"__pycache__/*.{sys.implementation.cache_tag}.pyc")
    missing = modules - {file.name.partition(".")[0] for file in compiled}
    # A distribution's own additions are often left uncompiled.
    if len(missing) <= len(modules) / 20:
        return None
    command = [sys.executable, "-m", "compileall", "-qq", "-x", "site-packages", str(library)]
    return (
        "This Python's standard library is not compiled, so bots spend their own time on compiling "
        f"what they import from it. As the owner of its files, run: {shlex.join(command)}"
    )
