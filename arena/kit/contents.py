"""What goes into the kit's wheels. All of it is read from what is installed here."""

import importlib.util
import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib import metadata
from pathlib import Path, PurePosixPath

from packaging.requirements import Requirement

import games
from arena import installed_games
from arena.kit.wheels import Wheel
from bots import house
from games.registry import ENTRY_POINT_GROUP

_ROOT = Path(__file__).parents[2]
# All that the commands without a database import. A test holds this against the import graph.
_LOCAL = """
    bots games sandbox
    arena/__init__.py arena/__main__.py arena/environment.py arena/errors.py
    arena/cli arena/lab arena/ratings arena/replays
    arena/competitions/__init__.py arena/competitions/seeds.py
    arena/finals/__init__.py arena/finals/archive arena/finals/formats
"""
_EXTRA = "rl"
_SITE_ONLY = """
    arena/cli/accounts.py arena/cli/backup.py arena/cli/demo arena/cli/site.py
    arena/cli/worker_role.py
    arena/finals/archive/keeping.py arena/finals/archive/parts.py arena/finals/archive/writing.py
"""


@dataclass(frozen=True)
class PlugIn:
    """An installed package with games in it. It is handed out whole or not at all."""

    games: frozenset[str]
    wheel: Wheel


@cache
def commands() -> Wheel:
    """It has the project's name, so that a game which requires that is content with it."""
    project = metadata.distribution("botarena")
    needs = list(filter(_is_the_kits, project.requires or ()))
    files = {
        name: path
        for part in _LOCAL.split()
        for name, path in _walk(_ROOT / part, _ROOT)
        if not any(map(PurePosixPath(name).is_relative_to, _SITE_ONLY.split()))
    }
    return _wheel(project, needs, files.items(), extras=[_EXTRA])


def _is_the_kits(requirement: str) -> bool:
    """The server's requirements are those with any other marker."""
    marker = Requirement(requirement).marker
    return marker is None or str(marker) == f'extra == "{_EXTRA}"'


@cache
def plug_ins() -> list[PlugIn]:
    packages: dict[str, list[metadata.EntryPoint]] = {}
    for point in metadata.entry_points(group=ENTRY_POINT_GROUP):
        if point.dist and point.name in installed_games.plug_ins():
            packages.setdefault(point.dist.name, []).append(point)
    return list(filter(None, (_plug_in(packages[name]) for name in sorted(packages))))


def _plug_in(points: list[metadata.EntryPoint]) -> PlugIn | None:
    package = points[0].dist
    assert package is not None
    files = _installed_files(package, {point.module.partition(".")[0] for point in points})
    if any(name.endswith(".so") for name in files):
        logging.getLogger(__name__).warning(
            "The kit leaves out %s: its compiled code would run on no other system.", package.name
        )
        return None
    secrets = [path for point in points for path in _secret_bots(installed_games.get(point.name))]
    public = [
        (name, path)
        for name, path in sorted(files.items())
        if not any(map(path.resolve().is_relative_to, secrets))
    ]
    names = frozenset(point.name for point in points)
    return PlugIn(names, _wheel(package, package.requires or [], public))


def _installed_files(package: metadata.Distribution, modules: set[str]) -> dict[str, Path]:
    listed = {
        str(file): Path(file.locate())
        for file in package.files or ()
        if file.parts[0].removesuffix(".py").isidentifier() and _is_content(file.parts)
    }
    # An editable install lists only a pointer to its folder.
    missing = modules - {name.partition("/")[0].removesuffix(".py") for name in listed}
    found = {name: path for name, path in listed.items() if not name.startswith("__editable__")}
    for module in missing:
        spec = importlib.util.find_spec(module)
        assert spec is not None
        for place in map(Path, spec.submodule_search_locations or [str(spec.origin)]):
            found.update(_walk(place, place.parent))
    return found


def _secret_bots(game: games.Game) -> Iterator[Path]:
    """Those whose source the site does not show either."""
    for name in house.names(game):
        if game.house_folder and not house.is_public(game, name):
            yield from ((game.house_folder / form).resolve() for form in (name, f"{name}.py"))
    for earlier in game.earlier_rules:
        yield from _secret_bots(earlier)


def _walk(start: Path, root: Path) -> Iterator[tuple[str, Path]]:
    for path in [start, *sorted(start.rglob("*"))]:
        name = path.relative_to(root)
        if path.is_file() and _is_content(name.parts):
            yield name.as_posix(), path


def _is_content(parts: tuple[str, ...]) -> bool:
    return not any(part.startswith(".") or part == "__pycache__" for part in parts)


def _wheel(
    package: metadata.Distribution,
    needs: list[str],
    files: Iterable[tuple[str, Path]],
    extras: Iterable[str] = (),
) -> Wheel:
    headers = [("Name", package.name), ("Version", package.version)]
    if python := package.metadata.get_all("Requires-Python"):
        headers.append(("Requires-Python", python[0]))
    headers += [("Provides-Extra", extra) for extra in extras]
    headers += [("Requires-Dist", need) for need in needs]
    licences = [f"licenses/{name}" for name in package.metadata.get_all("License-File") or ()]
    texts = {name: package.read_text(name) for name in ["entry_points.txt", *licences]}
    info = {name: text.encode() for name, text in texts.items() if text}
    return Wheel(headers, {name: path.read_bytes() for name, path in files}, info)
