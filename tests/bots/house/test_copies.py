import dataclasses

import pytest

import games
from bots import house
from bots.house.copies import original_of
from bots.submission import read_upload
from bots.submission.archive import zip_files

GAME = games.get("no-thanks")
GUIDE = house.source(GAME, "guide")


@pytest.mark.parametrize("game", games.available().values(), ids=lambda game: game.name)
def test_each_house_bot_is_known(game):
    found = [original_of(game, house.submission(game, name)) for name in house.names(game)]
    assert found == house.names(game)


@pytest.mark.parametrize(
    "data",
    [
        GUIDE.replace(b"\n", b"\r\n"),
        GUIDE.decode().encode("utf-16"),
        GUIDE.rstrip(),
        b"# By me\n\n" + GUIDE.replace(b"\n", b"  \n\n"),
        zip_files({"mine/champion.py": GUIDE, "mine/README.md": b"All my own work"}),
    ],
    ids=["CRLF", "UTF-16", "no last newline", "a comment and spaces", "zipped"],
)
def test_a_copy_is_known_however_it_was_saved(data):
    assert original_of(GAME, read_upload("champion.py", data)) == "guide"


def test_other_code_or_other_weights_make_another_bot():
    expert = dict(house.submission(GAME, "expert").files)
    for files in (
        {"bot.py": GUIDE + b"DARING = 1\n"},
        {"bot.py": GUIDE, "random.py": b"seed = 1"},
        expert | {"weights.npz": expert["weights.npz"] + b"\0"},
    ):
        assert original_of(GAME, read_upload("bot.zip", zip_files(files))) is None


def test_a_plug_ins_house_bot_is_known(tmp_path):
    code = b"def act(view):\n    return min(view.legal_actions)\n"
    (tmp_path / "shy.py").write_bytes(code)
    plug_in = dataclasses.replace(GAME, name="other", house_folder=tmp_path)
    assert original_of(plug_in, read_upload("bot.py", code)) == "shy"
    assert original_of(GAME, read_upload("bot.py", code)) is None
