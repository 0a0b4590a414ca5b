"""Folders on the author's own disk, read by the same rules as a zip of them."""

from collections.abc import Iterator
from pathlib import Path

from bots.submission.limits import check_unpacked_size
from bots.submission.names import VENV_MARKER, clean_path, is_litter, link_error


def read_folder(name: str, folder: Path) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    size = 0
    for parts, path in _walk(folder):
        size += path.stat().st_size
        check_unpacked_size(name, files=len(files) + 1, size=size)
        files[clean_path(parts)] = path.read_bytes()
    return files


def _walk(root: Path) -> Iterator[tuple[list[str], Path]]:
    folders = [root]
    while folders:
        for path in sorted(folders.pop().iterdir()):
            if is_litter(path.name) or (path / VENV_MARKER).is_file():
                continue
            parts = list(path.relative_to(root).parts)
            if path.is_symlink() or not (path.is_dir() or path.is_file()):
                raise link_error("/".join(parts))
            if path.is_dir():
                folders.append(path)
            else:
                yield parts, path
