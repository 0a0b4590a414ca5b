import sys
from types import SimpleNamespace

import pytest

from arena.cli import own_version, updates

KIT = {
    "install": "python -m pip install NEW",
    "version": own_version(),
    "packages": {"botarena": f"{own_version()}+kitaa"},
    "rules": {"no-thanks": 1, "menorah": 1},
}


@pytest.fixture
def told(tmp_path, monkeypatch, capsys):
    """What an installed kit says of a site that differs in these ways."""
    (info := tmp_path / "botarena-1.dist-info").mkdir()
    (info / "METADATA").write_text(f"Name: botarena\nVersion: {KIT['packages']['botarena']}\n")
    monkeypatch.syspath_prepend(tmp_path)

    def told(game=None, **changes):
        site = SimpleNamespace(url="https://arena.example.org", get=lambda route: KIT | changes)
        updates.compare_with(site, game)
        return capsys.readouterr().err

    return told


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"version": "9.0.0"}, "the site runs 9.0.0"),
        ({"rules": {"menorah": 2}}, "rules 1 of menorah, and the site has rules 2"),
        ({"rules": {"huddle": 1}}, "huddle, which is not installed here"),
        ({"packages": {"botarena": f"{own_version()}+kitbb"}}, "copy of botarena has changed"),
    ],
)
def test_a_difference_is_named_with_the_line_that_mends_it(told, change, words):
    said = told(**change)
    assert words in said and said.endswith(f"  {KIT['install']}\n")


def test_nothing_is_said_of_what_is_the_same_or_of_another_game(told):
    assert told() == told("no-thanks", rules={"menorah": 2, "huddle": 1}) == ""


def test_a_whole_installation_is_not_told_to_replace_itself(told):
    del sys.path[0]
    said = told(version="9.0.0")
    assert "/start/" in said and KIT["install"] not in said
