import importlib
import sys

import pytest

import games
from arena.cli.authoring import scaffold
from tests.arena.cli.conftest import arena
from tests.games.plug_ins import EXAMPLE

__all__ = ["arena"]


@pytest.fixture(scope="session")
def game_named(tmp_path_factory):
    """Also the example package and the template of `arena new-game`, which are not installed."""
    folder = tmp_path_factory.mktemp("lab") / "template"
    scaffold.write("lab-template", folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "path", [*sys.path, str(folder), str(EXAMPLE)])
        others = [importlib.import_module(name).GAME for name in ("lab_template", "kuhn_poker")]
    by_name = {game.name: game for game in others}
    return lambda name: by_name.get(name) or games.get(name)
