"""Which names a new game, and its Python modules, may have."""

import keyword
import sys
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from packaging.utils import canonicalize_name

from arena.cli import shell
from arena.cli.output import BadInput
from games import registry
from games.errors import quote

_LONGEST = 50
"""As the site stores it."""


def module_for(name: str) -> str:
    module = name.replace("-", "_")
    return f"game_{module}" if module[0].isdigit() or keyword.iskeyword(module) else module


def check_spelling(name: str) -> None:
    if not registry.SLUG.fullmatch(name) or len(name) > _LONGEST:
        raise BadInput(
            f"{quote(name)} cannot name a game. Use up to {_LONGEST} lower-case letters and "
            "digits, with single hyphens between words, as in four-corners."
        )


def check_game_is_free(name: str, package: str | None = None) -> None:
    """A `package` may keep what an earlier version of it has."""
    owners = {owner for owner, point in _plug_ins() if point.name == name}
    if others := sorted(owners - {package}):
        raise BadInput(
            f"There is already a game {name}, from the package {others[0]}. Choose another name, "
            f"or update that game with add-game, or remove it: "
            + shell.command_line(sys.executable, "-m", "pip", "uninstall", others[0])
        )
    if name in registry.built_in() and not owners:
        raise BadInput(f"{name} is a built-in game. Choose another name.")


def check_module_is_free(module: str, folder: Path, package: str | None = None) -> None:
    """The game's own `folder` may be on Python's path, and is no clash."""
    if any(o == package and point.module.split(".")[0] == module for o, point in _plug_ins()):
        return
    owners = set(map(canonicalize_name, metadata.packages_distributions().get(module, [])))
    # Any plain folder on the path is found too, without an origin, and yields to a real package.
    origin = getattr(find_spec(module), "origin", None)
    is_found = origin and not Path("/", origin).resolve().is_relative_to(folder.resolve())
    if module in sys.stdlib_module_names or owners - {package} or (is_found and not owners):
        raise BadInput(
            f"Python already has a module {module}, which the game's own would clash with. "
            "Choose another name."
        )


def check_package_is_free(package: str) -> None:
    """Installing replaces whatever has the same name, which must therefore be a game."""
    is_installed = any(True for _ in metadata.distributions(name=package))
    if is_installed and all(owner != package for owner, _ in _plug_ins()):
        raise BadInput(
            f"A package called {package} is installed, and is no game. "
            "Choose another `name` in pyproject.toml."
        )


def _plug_ins() -> list[tuple[str, metadata.EntryPoint]]:
    """Each installed game, after the name of its package."""
    points = metadata.entry_points(group=registry.ENTRY_POINT_GROUP)
    return [(canonicalize_name(point.dist.name), point) for point in points if point.dist]
