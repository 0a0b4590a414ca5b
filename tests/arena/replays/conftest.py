from pathlib import Path

import pytest

from games import registry


@pytest.fixture
def kuhn(monkeypatch):
    """The example package, as a game that has private cards and no drawing."""
    monkeypatch.syspath_prepend(Path(__file__).parents[3] / "examples" / "kuhn-poker")
    monkeypatch.setitem(registry._BUILT_IN, "kuhn-poker", "kuhn_poker:GAME")
    return registry.get("kuhn-poker")
