"""Lines that work only in Jupyter or Colab, or that belong in a shell."""

import re

from bots.match import Failure
from bots.submission import Submission

_INSTALL = re.compile(r"\b(pip3?|conda|apt|apt-get)\W{1,9}install\b")
_SHELL = re.compile(r"(\$ *)?((python3?|py) +-m +)?(pip3?|conda) +install\b")
_COMMAND = re.compile(r"[!%?]|\w+ *= *[!%]|[\w.]+\?\??$")
_PACKAGES = " A bot cannot install packages: it has those that its competition's page lists."


def remedy(failure: Failure, submission: Submission) -> str:
    if failure.module in ("google", "google.colab") and "colab" in failure.traceback:
        return (
            "google.colab works only in a Colab notebook. Delete that line, and those that use "
            "drive or files. Put data files in a zip with the bot, and open them by relative path."
        )
    if failure.module == "IPython":
        return "IPython works only in a notebook. Delete that line, and show things with print()."
    if failure.exception == "NameError" and "'display'" in failure.message:
        return "display() is a notebook command. Use print() instead."
    if failure.exception == "NameError" and "'get_ipython'" in failure.message:
        return _command(failure.traceback)
    if failure.exception in ("SyntaxError", "IndentationError"):
        line = _line(failure, submission)
        if _SHELL.match(line):
            return f"That line is a shell or notebook command, not Python. Delete it.{_PACKAGES}"
        if _COMMAND.match(line):
            return _command(line)
    if failure.exception == "PermissionError" and _INSTALL.search(failure.traceback):
        return f"Delete the line that installs a package.{_PACKAGES}"
    return ""


def _command(code: str) -> str:
    return (
        "That line is a notebook command, which only Jupyter and Colab understand. Delete it, and "
        "any others that begin with !, % or get_ipython()."
    ) + (_PACKAGES if _INSTALL.search(code) else "")


def _line(failure: Failure, submission: Submission) -> str:
    if failure.file is None or failure.line is None:
        return ""
    lines = submission.files[failure.file][:1_000_000].split(b"\n", failure.line)
    return b"".join(lines[failure.line - 1 : failure.line])[:200].decode(errors="replace").strip()
