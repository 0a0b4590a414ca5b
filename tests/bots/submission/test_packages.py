"""Zips and folders. Each case is tried as both."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bots.submission import SubmissionError, read_path, read_upload, upload_of
from tests.bots.submission.samples import CLEAN, write_folder, zipped

HELPER = b"LIMIT = 10\n"
FILES = {"bot.py": CLEAN, "lib/helper.py": HELPER, "data/table.bin": b"\r\n\xff\0"}
LITTER = {
    "__MACOSX/mine/._bot.py": b"\0\5\26\7",
    "mine/._bot.py": b"\0\5\26\7",
    "mine/.DS_Store": b"\0",
    "mine/Thumbs.db": b"\0",
    "desktop.ini": b"[x]",
    "mine/__pycache__/bot.cpython-312.pyc": b"\0",
    "mine/.git/hooks/main.py": CLEAN,
    "mine/.ipynb_checkpoints/bot-checkpoint.py": CLEAN,
    "mine/env/pyvenv.cfg": b"",
    "mine/env/lib/main.py": CLEAN,
}


@pytest.fixture(params=["zip", "folder"])
def read(request, tmp_path):
    if request.param == "zip":
        return lambda files: read_upload("mine.zip", zipped(files))
    return lambda files: read_path(write_folder(tmp_path, files))


def inside(folder, files):
    return {folder + name: data for name, data in files.items()}


@pytest.mark.pitfall("zip of the enclosing folder")
@pytest.mark.parametrize("folder", ["", "mine/", "My Bot (1)/My Bot/"])
def test_enclosing_folders_are_dropped(read, folder):
    submission = read(inside(folder, FILES))
    assert (submission.entry, submission.files) == ("bot.py", FILES)


def test_litter_is_dropped(read):
    assert read(inside("mine/", FILES) | LITTER).files == FILES


@pytest.mark.parametrize(
    ("files", "entry"),
    [
        ({"bot.py": CLEAN, "main.py": CLEAN, "old.py": CLEAN}, "bot.py"),
        ({"main.py": CLEAN, "old.py": CLEAN}, "main.py"),
        ({"Clever One.py": CLEAN, "helper.py": HELPER}, "Clever One.py"),
        ({"BOT.PY": CLEAN, "old.py": CLEAN}, "BOT.py"),
        ({"bot.py": b"from brain import act\n", "brain.py": CLEAN}, "bot.py"),
        ({"a.py": CLEAN.decode().encode("utf-16"), "b.py": HELPER}, "a.py"),
        ({"a.py": b"act = Player().act\n", "b.py": b"class P:\n  def act(s, v): 0\n"}, "a.py"),
        ({"main.py": CLEAN, "old/bot.py": CLEAN}, "main.py"),
        ({"main.py": b"from a import act as mine\n", "a.py": CLEAN}, "a.py"),
        ({"main.py": b"import a\nprint(a.act(0))\n", "a.py": CLEAN}, "a.py"),
        ({"bot.py": b"class Bot: 0\n", "main.py": CLEAN}, "main.py"),
        ({"main.py": b"from a import *\n", "a.py": CLEAN}, "main.py"),
        ({"main.py": b"from a import (\n  act,\n)\n", "a.py": CLEAN}, "main.py"),
        ({"main.py": b"import a\nglobals().update(vars(a))\n", "a.py": CLEAN}, "main.py"),
        ({"main.py": b"import a, b\n", "a.py": CLEAN, "b.py": CLEAN}, "main.py"),
    ],
)
def test_the_entry_is_bot_then_main_then_the_only_file_with_act(read, files, entry):
    assert read(files).entry == entry


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"a.py": CLEAN, "b.py": CLEAN}, "unclear.*a.py, b.py.*bot.py"),
        ({"a.py": HELPER, "b.py": HELPER}, "unclear.*none of a.py, b.py defines"),
        ({"v1/bot.py": CLEAN, "v2/bot.py": CLEAN}, "unclear.*v1/bot.py, v2/bot.py"),
        ({"notes.txt": b"x"}, "no Python.*notes.txt"),
        ({"bot.py": b"", "helper.py": HELPER}, "bot.py is empty"),
        ({}, "is empty"),
    ],
)
def test_an_unclear_entry_is_explained(read, files, words):
    with pytest.raises(SubmissionError, match=words):
        read(files)


def test_a_stored_entry_stays_the_entry():
    data = zipped({"main.py": b"import a\n", "a.py": CLEAN})
    assert read_upload("mine.zip", data, "main.py").entry == "main.py"


def test_outer_files_are_kept_only_for_imports_that_the_entry_reaches(read):
    files = {"p/bot.py": CLEAN, "p/test_bot.py": b"from p import bot\n", "common.py": HELPER}
    assert (read(files).entry, read(files).left_out) == ("bot.py", ("common.py",))
    files["p/bot.py"] += b"import common\n"
    assert (read(files).entry, read(files).files) == ("p/bot.py", files)


NAMES = st.sampled_from(["p", "p_1", "p.1", "src", "games", "games_", "__init__", "é" * 40])
DOTTED = st.lists(NAMES | st.just("é" * 200), max_size=2).map(".".join)
IMPORTS = st.builds("from {}{} import p\n".format, st.sampled_from(["", ".", "..", "..."]), DOTTED)


@given(st.lists(NAMES, max_size=2), st.sets(st.tuples(NAMES, NAMES)), st.lists(IMPORTS))
def test_whatever_a_bot_imports_no_file_is_lost_or_misnamed(folders, others, imports):
    entry, code = "/".join([*folders, "bot.py"]), "".join(imports).encode() + CLEAN
    files = {f"{folder}/{name}.py": HELPER for folder, name in others} | {entry: code}
    submission = read_upload("../.zip", zipped(files), entry)
    assert submission.files[submission.entry] == code
    assert len(submission.files) + len(submission.left_out) == len(files)
    parts = [part for path in submission.files for part in path.split("/")]
    assert all(0 < len(part.encode()) < 255 and part[0] != "." for part in parts)


def test_accents_in_names_match_the_code_that_opens_them(read):
    files = {"bot.py": CLEAN, unicodedata.normalize("NFD", "données.txt"): b"x"}
    assert "données.txt" in read(files).files


def test_backslashes_in_a_zip_are_folders():
    files = {f"mine/{name}".replace("/", "\\"): data for name, data in FILES.items()}
    assert read_upload("mine.zip", zipped(files)).files == FILES


def test_a_folder_always_gives_the_same_upload(tmp_path):
    first = upload_of(write_folder(tmp_path, FILES))
    assert upload_of(write_folder(tmp_path, FILES | {".DS_Store": b"x"})) == first


@pytest.mark.parametrize("depth", [0, 40])
def test_a_missing_path_is_named(tmp_path, depth):
    with pytest.raises(SubmissionError, match=r"Cannot read .*absent\.py: No such file"):
        read_path(tmp_path.joinpath(*["folder"] * depth, "absent.py"))
