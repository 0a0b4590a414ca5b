"""A game's folder, built once, so that what is checked is exactly what is then installed."""

import subprocess
import sys
import tomllib
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import Self

from packaging.utils import canonicalize_name

from arena.cli.output import BadInput
from games.registry import ENTRY_POINT_GROUP


class Package:
    def __init__(self, wheel: Path, unpacked: Path) -> None:
        self.wheel, self.unpacked = wheel, unpacked
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(unpacked)
        (found,) = metadata.distributions(path=[str(unpacked)])
        self.name: str = canonicalize_name(found.name)
        self.games = sorted(found.entry_points.select(group=ENTRY_POINT_GROUP).names)
        tops = (path.name.removesuffix(".py") for path in unpacked.iterdir())
        self.modules = sorted(filter(str.isidentifier, tops))

    @classmethod
    def built_from(cls, folder: Path, scratch: Path) -> Self:
        # Hatchling comes with a site, so there the usual game needs no network.
        has_tools = _build_tools(folder) == ["hatchling"] and find_spec("hatchling")
        offline = ["--no-build-isolation"] if has_tools else []
        building = ["wheel", *offline, "--wheel-dir", str(scratch), str(folder.absolute())]
        _pip(building, f"{folder} cannot be built")
        (wheel,) = scratch.glob("*.whl")
        package = cls(wheel, scratch / "unpacked")
        if not package.games:
            raise BadInput(
                f"{folder} is no game: its pyproject.toml has nothing under "
                f'[project.entry-points."{ENTRY_POINT_GROUP}"].'
            )
        return package

    @contextmanager
    def on_path(self) -> Iterator[None]:
        """It hides any installed version, from this process and from the sandbox."""
        sys.path.insert(0, str(self.unpacked))
        try:
            yield
        finally:
            sys.path.remove(str(self.unpacked))

    def install(self) -> None:
        installing = ["install", "--no-index", "--force-reinstall", str(self.wheel)]
        _pip(installing, f"The game passed its checks, but cannot be installed in {sys.prefix}")


def _build_tools(folder: Path) -> object:
    if not folder.is_dir():
        raise BadInput(f"There is no folder {folder}. `arena new-game NAME` writes one.")
    file = folder / "pyproject.toml"
    if not file.exists():
        above = (folder.absolute().parent / file.name).exists() and (folder / "rules.py").exists()
        hint = "Name the folder above it." if above else "`arena new-game NAME` writes one."
        raise BadInput(f"{folder} is no game: it has no pyproject.toml. {hint}")
    try:
        build = tomllib.loads(file.read_text("utf-8")).get("build-system")
    except ValueError as error:
        raise BadInput(f"{file} cannot be read: {error}") from None
    return build.get("requires") if isinstance(build, dict) else None


def _pip(arguments: list[str], failure: str) -> None:
    flags = ["--no-deps", "--quiet", "--disable-pip-version-check", "--no-input"]
    command = [sys.executable, "-P", "-m", "pip", *arguments, *flags]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise BadInput(f"{failure}. pip says:\n{done.stderr.strip()}")
