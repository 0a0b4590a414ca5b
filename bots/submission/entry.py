"""Which of several files is the bot."""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath

from bots.submission.foreign import notebook_error
from bots.submission.model import SubmissionError
from bots.submission.names import shown

# Each starts with fixed text, which is searched for far faster than the start of a line.
_DEFINITIONS = (rb"\ndef[ \t]+act\b", rb"\nasync[ \t]+def[ \t]+act\b", rb"\nact[ \t]*[:=]")


def defines_act(source: bytes) -> bool:
    """A guess from the text alone, since parsing strangers' code is for the sandbox."""
    lines = b"\n" + source
    return b"act" in source and any(re.search(pattern, lines) for pattern in _DEFINITIONS)


def find_entry(name: str, files: Mapping[str, bytes]) -> str:
    """`bot.py`, else `main.py`, else the only file that defines `act`; outer folders first."""
    modules = sorted(path for path in files if path.endswith(".py"))
    if not modules:
        raise _no_modules(name, files)
    for depth in sorted({path.count("/") for path in modules}):
        level = [path for path in modules if path.count("/") == depth]
        candidates = (
            _named("bot.py", level)
            or _named("main.py", level)
            or [path for path in level if defines_act(files[path])]
        )
        if len(candidates) == 1:
            return candidates[0]
        if candidates:
            raise SubmissionError(
                f"It is unclear which file in {name} is the entry: it could be "
                f"{_listed(candidates)}. Name the one that should play bot.py, and put it in the "
                "top folder."
            )
    if len(modules) == 1:
        return modules[0]
    raise SubmissionError(
        f"It is unclear which file in {name} is the entry: none of {_listed(modules)} defines "
        "act(view). Name the one that should play bot.py, and define act(view) in it."
    )


def _named(filename: str, paths: list[str]) -> list[str]:
    return [path for path in paths if PurePosixPath(path).name.lower() == filename]


def _listed(paths: list[str]) -> str:
    return ", ".join(map(shown, paths[:6])) + (", ..." if paths[6:] else "")


def _no_modules(name: str, files: Mapping[str, bytes]) -> SubmissionError:
    if not files:
        return SubmissionError(f"{name} is empty. Put a bot.py that defines act(view) in it.")
    if notebook := next((path for path in files if path.lower().endswith(".ipynb")), None):
        return notebook_error(shown(notebook))
    return SubmissionError(
        f"{name} holds no Python (.py) file, only {_listed(sorted(files))}. "
        "Put a bot.py that defines act(view) in it."
    )
