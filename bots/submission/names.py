"""File names: which are safe, and which are litter that nobody meant to send."""

import re
import unicodedata

from bots.submission.model import SubmissionError

_MAX_PATH_BYTES = 240
_MAX_DEPTH = 20
_LITTER = {"__macosx", "__pycache__", "$recycle.bin", "thumbs.db", "desktop.ini", "icon\r"}

VENV_MARKER = "pyvenv.cfg"


def is_litter(name: str) -> bool:
    """Whether a file or folder of this name was left by a system, an editor or a tool."""
    lowered = name.lower()
    return (
        lowered in _LITTER
        or lowered.startswith((".", "~$"))
        or lowered.endswith((".pyc", "~", ":zone.identifier"))
    )


def shown(name: str) -> str:
    """A name that is short and printable enough to stand in a message."""
    # The middle goes, since a path ends in the name that people know the file by.
    short = name if len(name) <= 80 else f"{name[:25]}...{name[-52:]}"
    return "".join(char if char.isprintable() else "?" for char in short)


def listed(paths: list[str]) -> str:
    return ", ".join(map(shown, paths[:6])) + (", ..." if paths[6:] else "")


def base_name(path: str) -> str:
    return shown(re.split(r"[/\\]", path)[-1].strip())


def split_path(path: str) -> list[str]:
    """The parts of a path inside a zip, with either kind of slash."""
    parts = [part for part in re.split(r"[/\\]", path) if part not in ("", ".")]
    if ".." in parts or re.match(r"[/\\]|[A-Za-z]:", path):
        raise SubmissionError(
            f"The path {shown(path)} leaves the bot's folder. "
            "Put all the files in one folder and zip that."
        )
    return parts


def clean_path(parts: list[str]) -> str:
    # macOS stores accents decomposed, while the code that opens the file spells them composed.
    path = unicodedata.normalize("NFC", "/".join(parts))
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in path):
        raise SubmissionError(f"The name {shown(path)} has unreadable characters. Rename it.")
    if len(path.encode()) > _MAX_PATH_BYTES or len(parts) > _MAX_DEPTH:
        raise SubmissionError(
            f"The path {shown(path)} is too long: the limit is {_MAX_PATH_BYTES} bytes and "
            f"{_MAX_DEPTH} levels. Shorten it."
        )
    return f"{path[:-3]}.py" if path.lower().endswith(".py") else path


def module_file_name(filename: str) -> str:
    """The name under which a lone file appears in tracebacks: its own, where that is usable."""
    stem = re.sub(r"(\.(py|pyw|txt))+$", "", filename, flags=re.IGNORECASE)
    if not stem or stem.startswith(".") or len(stem.encode()) > 200:
        stem = "bot"
    return f"{stem}.py"


def link_error(path: str) -> SubmissionError:
    return SubmissionError(
        f"{shown(path)} is a link or a special file, and those are not allowed. "
        "Put a copy of the real file in its place."
    )
