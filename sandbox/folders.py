"""A private folder for each child's files."""

import re
import sys
from collections.abc import Mapping
from pathlib import Path

from sandbox.errors import SandboxError

# Windows would write these to a device, to a hidden stream, or under a shortened name.
_NOT_ON_WINDOWS = re.compile(
    r'[<>:"|?*]|[. ](/|$)|(^|/)(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[1-9¹²³]) *([./]|$)',
    re.IGNORECASE,
)


def fill(folder: Path, files: Mapping[str, bytes]) -> None:
    """Raises `SandboxError` for a name that this system cannot hold as it is."""
    for name, content in files.items():
        if sys.platform == "win32" and _NOT_ON_WINDOWS.search(name):
            raise SandboxError(f"Windows cannot have a file called {name}. Rename it.")
        path = folder / name
        try:
            if path.parent != folder or path.name == "..":
                if not path.resolve().is_relative_to(folder.resolve()):
                    raise ValueError(f"{name!r} lies outside the child's folder")
                path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                file.write(content)
        except FileExistsError:
            raise SandboxError(
                f"{name} differs from another name only in its capitals, which this system "
                "cannot tell apart. Rename one of them."
            ) from None
