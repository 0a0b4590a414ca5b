"""Which of several files is the bot."""

import contextlib
import re
from collections.abc import Mapping
from pathlib import PurePosixPath

from bots.submission.foreign import notebook_error
from bots.submission.model import SubmissionError
from bots.submission.names import listed, shown

# Each starts with fixed text, which is searched for far faster than the start of a line.
_DEFINITIONS = (rb"\ndef[ \t]+act\b", rb"\nasync[ \t]+def[ \t]+act\b", rb"\nact[ \t]*[:=]")
# Any use of the bare name but `act as other`, and the ways to bind it without spelling it.
_BINDINGS = (
    rb"act\b(?<![\w.]act)(?![ \t]+as\b)",
    rb"import[ \t\\\n]*\*",
    rb"globals\b|locals\b|vars\b|exec\b|setattr\b|modules\b|__dict__",
)


def defines_act(source: bytes) -> bool:
    """A guess from the text alone, since parsing strangers' code is for the sandbox."""
    lines = b"\n" + source
    return b"act" in source and any(re.search(pattern, lines) for pattern in _DEFINITIONS)


def find_entry(name: str, files: Mapping[str, bytes]) -> str:
    """`bot.py`, else `main.py`, else the only file that defines `act`; outer folders first.

    One of those names that cannot have an `act`, such as a script to try the bot, gives way.
    """
    modules = sorted(path for path in files if path.endswith(".py"))
    if not modules:
        raise _no_modules(name, files)
    entry = _first_choice(name, files, modules)
    if files[entry].strip() and not _may_have_act(files[entry]):
        with contextlib.suppress(SubmissionError):
            return _first_choice(name, files, [p for p in modules if _may_have_act(files[p])])
    return entry


def _may_have_act(source: bytes) -> bool:
    return any(re.search(pattern, source) for pattern in _BINDINGS)


def _first_choice(name: str, files: Mapping[str, bytes], modules: list[str]) -> str:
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
                f"{listed(candidates)}. Name the one that should play bot.py, and put it in the "
                "top folder."
            )
    if len(modules) == 1:
        return modules[0]
    # As with `from .brain import choose as act`.
    packages = [path for path in _named("__init__.py", modules) if b" as act" in files[path]]
    if len(packages) == 1:
        return packages[0]
    raise SubmissionError(
        f"It is unclear which file in {name} is the entry: none of {listed(modules)} defines "
        "act(view). Name the one that should play bot.py, and define act(view) in it."
    )


def _named(filename: str, paths: list[str]) -> list[str]:
    return [path for path in paths if PurePosixPath(path).name.lower() == filename]


def _no_modules(name: str, files: Mapping[str, bytes]) -> SubmissionError:
    if not files:
        return SubmissionError(f"{name} is empty. Put a bot.py that defines act(view) in it.")
    if notebook := next((path for path in files if path.lower().endswith(".ipynb")), None):
        return notebook_error(shown(notebook))
    return SubmissionError(
        f"{name} holds no Python (.py) file, only {listed(sorted(files))}. "
        "Put a bot.py that defines act(view) in it."
    )
