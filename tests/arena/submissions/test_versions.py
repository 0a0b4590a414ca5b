import importlib
import io
import zipfile

import pytest

from arena.competitions import entering
from arena.errors import Refused
from arena.submissions import bots, storage, versions
from arena.submissions.diffs import diff
from arena.submissions.house import create_house_bot, update_house_bot
from arena.submissions.models import Source
from bots.submission import reading
from bots.submission.archive import unzip, zip_files
from games.no_thanks import GAME
from tests.arena.competitions import events
from tests.arena.matches.helpers import TAKER, version_of


def test_the_later_upload_plays_even_if_its_check_ends_first(owner):
    first = version_of(owner)
    second = versions.add_version(first.bot, "bot.py", TAKER + b"#")
    for version in (second, first):
        versions.conclude_check(version, True, "", 0.001)
    first.bot.refresh_from_db()
    assert first.bot.playing == second


def test_only_a_version_that_passed_can_be_gone_back_to(owner):
    with pytest.raises(Refused, match="has not passed"):
        versions.go_back_to(version_of(owner))


def test_an_upload_is_kept_byte_for_byte(owner):
    saved = TAKER.decode().replace("\n", "\r\n").encode("utf-16")
    assert versions.uploaded_data(version_of(owner, saved)) == saved


@pytest.mark.parametrize("name", ["", "a/b", "a@1", "a\0", "a\u202eb", "\ud800", "x" * 41])
def test_a_name_that_would_garble_a_label_is_refused(name):
    with pytest.raises(Refused, match="name"):
        bots.clean_name(name)


def test_erasing_keeps_a_source_that_someone_else_also_uploaded(owner, outsider):
    mine, theirs = version_of(owner), version_of(outsider)
    bots.erase(mine.bot)
    assert versions.uploaded_data(theirs) == TAKER
    bots.erase(theirs.bot)
    assert not Source.objects.exists()


def test_a_diff_shows_the_change_and_not_the_line_ends(owner):
    old = version_of(owner)
    new = versions.add_version(old.bot, "new.py", b"def act(view):\r\n    return 'pass'\r\n")
    changed = [line for line in diff(old, new).splitlines() if line[:2] in ("- ", "+ ")]
    assert changed == ["-    return 'take'", "+    return 'pass'"]


HELPER = b"".join(b"value_%d = 0\n" % number for number in range(9))


@pytest.mark.parametrize(
    ("before", "after", "told"),
    [
        ({}, {"pack/__init__.py": b""}, ["Added pack/__init__.py"]),
        ({"a.txt": b""}, {"b.txt": b""}, ["Removed a.txt", "Added b.txt"]),
        ({"a.py": HELPER}, {"lib/b.py": HELPER}, ["Renamed a.py to lib/b.py"]),
        ({"a.bin": b"\0"}, {"b.bin": b"\0"}, ["Renamed a.bin to b.bin"]),
        ({"a.py": HELPER}, {"b.py": HELPER + b"more\n"}, ["Renamed a.py to b.py", "+more"]),
        ({"a.py": b"x"}, {"b.py": b"y"}, ["Removed a.py", "-x", "Added b.py", "+y"]),
        (
            {"a.py": b"x"},
            {"b.py": b"x", "c.py": b"x"},
            ["Renamed a.py to b.py", "Added c.py", "+x"],
        ),
        (
            {"a.txt": b"x\n"},
            {"a.txt": b"x\r\n"},
            ["a.txt differs only in line ends, or in bytes that are not text"],
        ),
    ],
)
def test_a_diff_tells_what_became_of_each_file(owner, before, after, told):
    bot = version_of(owner).bot
    old, new = (
        versions.add_version(bot, "bot.zip", zip_files({"bot.py": TAKER} | files))
        for files in (before, after)
    )
    lines = diff(old, new).splitlines()
    assert [line for line in lines if not line.startswith(("---", "+++", "@@", " "))] == told


def test_an_unchanged_house_bot_keeps_its_version(db):
    bot = create_house_bot(GAME, "expert")
    bot.refresh_from_db()
    update_house_bot(bot, GAME)
    assert (bot.versions.count(), bot.is_public) == (1, False)


def test_a_house_bot_that_another_zlib_has_packed_keeps_its_version(db):
    bot = create_house_bot(GAME, "expert")
    repacked = io.BytesIO()
    with zipfile.ZipFile(repacked, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for path, data in unzip("expert.zip", versions.uploaded_data(bot.playing)).items():
            archive.writestr(path, data)
    bot.playing.source_id = storage.write(repacked.getvalue())
    update_house_bot(bot, GAME)
    assert bot.versions.count() == 1

    bot.playing.source_id = storage.write(zip_files({"bot.py": TAKER}))
    update_house_bot(bot, GAME)
    assert bot.versions.count() == 2


def test_a_later_reader_changes_neither_a_version_nor_its_copy(owner, organiser, monkeypatch):
    data = zip_files({"mine/main.py": TAKER, "mine/other.py": TAKER})
    version = entering.enter_bot(owner, events.create(organiser), "bot", "bot.zip", data)
    events.pass_check(version)
    following = events.create(organiser, slug="next")
    monkeypatch.setattr(reading, "find_entry", lambda name, files: "mine/other.py")
    copy = entering.copy_bot(owner, version.bot, following)
    for each in (version, copy):
        assert (each.entry_file, versions.submission_of(each).entry) == ("mine/main.py", "main.py")
    assert versions.add_version(version.bot, "bot.zip", data).entry_file == "mine/other.py"


@pytest.mark.parametrize(
    ("files", "entry"),
    [
        ({"main.py": TAKER, "Bot.py": b"from main import act"}, "Bot.py"),
        ({"a.py": TAKER, "main.py": b"from a import act"}, "main.py"),
        ({"a.py": b"x = 1", "z.py": TAKER.decode().encode("utf-16"), "in/bot.py": TAKER}, "z.py"),
        ({"setup.py": b"x = 1", "src/me/bot.py": TAKER, "__MACOSX/bot.py": TAKER}, "src/me/bot.py"),
        ({"only.py": b"from os import getcwd as act"}, "only.py"),
    ],
)
def test_an_upgrade_stores_the_entry_that_the_first_release_chose(files, entry):
    migration = importlib.import_module("arena.submissions.migrations.0002_version_entry")
    assert migration.entry_of("bot.zip", zip_files(files)) == entry
