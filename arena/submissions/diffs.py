"""What changed between two versions."""

import difflib
from collections.abc import Iterator

from arena.submissions.models import Version
from arena.submissions.versions import submission_of

# difflib's time grows faster than the input, and this runs in the web process.
MOST_LINES = 3000


def diff(old: Version, new: Version) -> str:
    """A unified diff over all files of the two versions."""
    old_files, new_files = dict(submission_of(old).files), dict(submission_of(new).files)
    if len(old_files) == len(new_files) == 1:
        # A lone file that was saved under another name is still the same file.
        old_files = dict(zip(new_files, old_files.values(), strict=True))
    lines: list[str] = []
    lines_left = MOST_LINES
    for path in sorted(old_files.keys() | new_files.keys()):
        if old_files.get(path) == new_files.get(path):
            continue
        before, after = _text_lines(old_files.get(path, b"")), _text_lines(new_files.get(path, b""))
        if before is None or after is None:
            lines.append(f"Binary file {path} differs")
        elif (size := max(len(before), len(after))) > lines_left:
            lines.append(f"{path} differs, and is too long to compare here")
        else:
            lines_left -= size
            lines += _changes(before, after, f"v{old.number}/{path}", f"v{new.number}/{path}")
    return "".join(f"{line}\n" for line in lines)


def _changes(before: list[str], after: list[str], old_name: str, new_name: str) -> Iterator[str]:
    return difflib.unified_diff(before, after, old_name, new_name, lineterm="")


def _text_lines(data: bytes) -> list[str] | None:
    return None if b"\0" in data else data.decode(errors="replace").splitlines()
