"""A private folder for each child's files."""

from collections.abc import Mapping
from pathlib import Path


def fill(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        path = folder / name
        if path.parent != folder or path.name == "..":
            if not path.resolve().is_relative_to(folder.resolve()):
                raise ValueError(f"{name!r} lies outside the child's folder")
            path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
