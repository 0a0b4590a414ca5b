"""What changed between two versions."""

import difflib
from collections import defaultdict
from collections.abc import Iterator, Mapping

from arena.submissions.models import Version
from arena.submissions.versions import submission_of
from bots.submission import Submission

# difflib's time grows faster than the input, and this runs in the web process.
MOST_LINES = 3000
_MOST_FILES_MATCHED = 30
# The share of their lines that two files have in common, if one is the other under a new name.
_LEAST_LIKENESS = 0.5


def diff(old: Version, new: Version) -> str:
    """A unified diff over all files, with a line for each that was added, removed or renamed."""
    before, after = submission_of(old), submission_of(new)
    # A lone file's name is an accident of how it was saved.
    is_lone = len(before.files) == len(after.files) == 1
    lines: list[str] = []
    lines_left = MOST_LINES
    for old_path, new_path in _pairs(before, after):
        path = new_path or old_path
        if not old_path or not new_path:
            lines.append(f"{'Added' if new_path else 'Removed'} {path}")
        elif old_path != new_path and not is_lone:
            lines.append(f"Renamed {old_path} to {new_path}")
        old_data, new_data = before.files.get(old_path, b""), after.files.get(new_path, b"")
        if old_data == new_data:
            continue
        was, now = _text_lines(old_data), _text_lines(new_data)
        if was is None or now is None:
            lines.append(f"Binary file {path} differs")
        elif was == now:
            lines.append(f"{path} differs only in line ends, or in bytes that are not text")
        elif (size := max(len(was), len(now))) > lines_left:
            lines.append(f"{path} differs, and is too long to compare here")
        else:
            lines_left -= size
            names = f"v{old.number}/{old_path or path}", f"v{new.number}/{path}"
            lines += difflib.unified_diff(was, now, *names, lineterm="")
    return "".join(f"{line}\n" for line in lines)


def _pairs(before: Submission, after: Submission) -> list[tuple[str, str]]:
    """Each file's old and new path. That of a version which lacks the file is empty."""
    gone = {path: data for path, data in before.files.items() if path not in after.files}
    come = {path: data for path, data in after.files.items() if path not in before.files}
    pairs = [(path, path) for path in before.files if path in after.files]

    def rename(old_path: str, new_path: str) -> None:
        if old_path in gone and new_path in come:
            del gone[old_path], come[new_path]
            pairs.append((old_path, new_path))

    for find in (_same, _alike):
        for paths in list(find(gone, come)):
            rename(*paths)
    rename(before.entry, after.entry)
    pairs += [(path, "") for path in gone] + [("", path) for path in come]
    return sorted(pairs, key=lambda paths: paths[1] or paths[0])


def _same(gone: Mapping[str, bytes], come: Mapping[str, bytes]) -> Iterator[tuple[str, str]]:
    """Empty files are all the same, which does not make one of them another."""
    old_paths = defaultdict(list)
    for path in sorted(gone):
        old_paths[gone[path]].append(path)
    for path in sorted(come):
        if come[path] and old_paths[come[path]]:
            yield old_paths[come[path]].pop(0), path


def _alike(gone: Mapping[str, bytes], come: Mapping[str, bytes]) -> list[tuple[str, str]]:
    """The most alike first."""
    new_lines = _line_sets(come)
    likeness = {
        (old_path, new_path): 2 * len(was & now) / (len(was) + len(now))
        for old_path, was in _line_sets(gone).items()
        for new_path, now in new_lines.items()
    }
    alike = [paths for paths in likeness if likeness[paths] >= _LEAST_LIKENESS]
    return sorted(alike, key=lambda paths: -likeness[paths])


def _line_sets(files: Mapping[str, bytes]) -> dict[str, set[str]]:
    found = {}
    for path in sorted(files)[:_MOST_FILES_MATCHED]:
        if lines := set((_text_lines(files[path]) or [])[:MOST_LINES]) - {""}:
            found[path] = lines
    return found


def _text_lines(data: bytes) -> list[str] | None:
    return None if b"\0" in data else data.decode(errors="replace").splitlines()
