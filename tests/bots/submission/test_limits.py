import random
import stat
import struct
import tracemalloc
import zipfile

import pytest

from bots.submission import (
    MAX_FILES,
    MAX_UNPACKED_BYTES,
    MAX_UPLOAD_BYTES,
    SubmissionError,
    read_path,
    read_upload,
)
from tests.bots.submission.samples import CLEAN, write_folder, zipped

MB = 1024 * 1024


def refusal(data):
    """The message, and the most memory that was in use on the way to it."""
    tracemalloc.start()
    try:
        with pytest.raises(SubmissionError) as caught:
            read_upload("mine.zip", data)
        return str(caught.value), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def patched(data, offset, layout, value):
    """Overwrites a field of the last entry in the zip's directory."""
    data = bytearray(data)
    struct.pack_into(layout, data, data.rindex(b"PK\x01\x02") + offset, value)
    return bytes(data)


def test_an_upload_may_have_5_mb_and_no_more():
    largest = CLEAN.ljust(MAX_UPLOAD_BYTES, b"#")
    assert read_upload("bot.py", largest).files["bot.py"] == largest
    assert "5 MB" in refusal(largest + b"#")[0]


def test_a_zip_may_hold_500_files_and_no_more():
    files = {"bot.py": CLEAN} | {f"{number}.txt": b"" for number in range(MAX_FILES - 1)}
    assert len(read_upload("mine.zip", zipped(files)).files) == 500
    assert "500 files" in refusal(zipped(files | {"more": b""}))[0]


def test_a_zip_may_unpack_to_20_mb_and_more_is_refused_without_unpacking():
    files = {"bot.py": CLEAN, "zeros": bytes(MAX_UNPACKED_BYTES - len(CLEAN))}
    assert read_upload("mine.zip", zipped(files)).files == files
    message, memory = refusal(zipped(files | {"more": b"x"}))
    assert "20 MB" in message
    assert memory < MB


def test_a_zip_that_lies_about_its_size_is_not_unpacked():
    bomb = zipped({"bot.py": CLEAN, "zeros": bytes(30 * MB)})
    message, memory = refusal(patched(bomb, 24, "<I", 10))
    assert "damaged" in message
    assert memory < MB


def test_a_huge_directory_is_refused_without_listing_it():
    one = zipped({"a": b""})
    start, end = one.index(b"PK\x01\x02"), one.index(b"PK\x05\x06")
    directory = one[start:end] * 100_000
    last = bytearray(one[end:])
    struct.pack_into("<I", last, 12, len(directory))
    message, memory = refusal(one[:start] + directory + last)
    assert "500 files" in message
    assert memory < MB


@pytest.mark.parametrize("path", ["../x.py", "a/../../x", "/etc/x", "C:\\x.py", "a\\..\\..\\x"])
def test_paths_that_leave_the_folder_are_refused(path):
    assert "leaves the bot's folder" in refusal(zipped({"bot.py": CLEAN, path: b""}))[0]


def test_a_link_in_a_zip_is_refused():
    link = zipfile.ZipInfo("data")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    assert "data is a link" in refusal(zipped({"bot.py": CLEAN, link: b"elsewhere"}))[0]


def test_a_link_in_a_folder_is_refused(tmp_path):
    (write_folder(tmp_path, {"bot.py": CLEAN}) / "data").symlink_to(tmp_path / "bot.py")
    with pytest.raises(SubmissionError, match="data is a link"):
        read_path(tmp_path)


def test_a_folder_has_the_limits_of_a_zip(tmp_path):
    with (write_folder(tmp_path, {"bot.py": CLEAN}) / "huge").open("wb") as file:
        file.truncate(1000 * MB)
    with pytest.raises(SubmissionError, match="20 MB"):
        read_path(tmp_path)


def test_an_encrypted_zip_is_refused():
    assert "without a password" in refusal(patched(zipped({"bot.py": CLEAN}), 8, "<H", 1))[0]


def test_compression_without_a_bound_on_memory_is_refused():
    assert "Deflate" in refusal(zipped({"bot.py": CLEAN}, zipfile.ZIP_BZIP2))[0]


def test_a_name_cannot_be_both_file_and_folder():
    assert "both a file and a folder" in refusal(zipped({"bot.py": CLEAN, "a": b"", "a/b": b""}))[0]


def test_a_damaged_zip_is_refused_or_gives_the_files_unharmed():
    whole = zipped({"mine/bot.py": CLEAN, "mine/é.txt": b"data" * 50})
    rng = random.Random(1)
    refused = 0
    for _ in range(1500):
        data = bytearray(whole)
        for _ in range(rng.randint(1, 3)):
            data[rng.randrange(4, len(data))] = rng.choice([0, 255, rng.randrange(256)])
        try:
            submission = read_upload("mine.zip", bytes(data))
        except SubmissionError:
            refused += 1
        else:
            assert submission.files[submission.entry] == CLEAN
    assert 500 < refused < 1500
