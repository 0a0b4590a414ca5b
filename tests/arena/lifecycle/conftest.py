from pathlib import Path

import pytest

from bots.referee import Referee
from games import registry

MENDED = Path(__file__).with_name("mended")


@pytest.fixture(scope="package")
def referee():
    """Its sandbox has both versions of the plug-in's rules, whichever the site has."""
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(MENDED)
        patch.setenv("PYTHONPATH", str(MENDED))
        referee = Referee().__enter__()
        referee.warm_up()
    yield referee
    referee.__exit__(None, None, None)


@pytest.fixture
def install(monkeypatch):
    """Gives the site one of the games in `mended_game`. It starts with FIRST."""

    def install(name):
        monkeypatch.setattr(registry, "_plug_ins", lambda: {"mended": f"mended_game:{name}"})
        registry._working.cache_clear()

    monkeypatch.syspath_prepend(MENDED)
    install("FIRST")
    yield install
    registry._working.cache_clear()
