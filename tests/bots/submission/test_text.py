import codecs
import gzip
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bots.submission import SubmissionError, read_upload
from tests.bots.submission.samples import CLEAN, SOURCE, zipped

SAVED = {
    "crlf": SOURCE.replace("\n", "\r\n").encode(),
    "cr": SOURCE.replace("\n", "\r").encode(),
    "crlf converted twice": SOURCE.replace("\n", "\r\r\n").encode(),
    "byte-order mark": codecs.BOM_UTF8 + CLEAN,
    "two byte-order marks": codecs.BOM_UTF8 * 2 + CLEAN,
    "utf-16 from Notepad": codecs.BOM_UTF16_LE + SOURCE.replace("\n", "\r\n").encode("utf-16-le"),
    "utf-16 big-endian": codecs.BOM_UTF16_BE + SOURCE.encode("utf-16-be"),
    "utf-16 unmarked": SOURCE.encode("utf-16-le"),
    "utf-16 big-endian unmarked": SOURCE.encode("utf-16-be"),
    "utf-32": SOURCE.encode("utf-32"),
    "windows-1252": SOURCE.encode("cp1252"),
    "dos end-of-file mark": CLEAN + b"\x1a",
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_reads_as_the_clean_one_however_it_was_saved(how):
    assert read_upload("bot.py", SAVED[how]).files == {"bot.py": CLEAN}
    assert read_upload("a.zip", zipped({"bot.py": SAVED[how]})).files == {"bot.py": CLEAN}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_emoji_survive(encoding):
    text = f"{SOURCE}FACE = '🎲'\n"
    assert read_upload("bot.py", text.encode(encoding)).files["bot.py"] == text.encode()


@pytest.mark.parametrize(
    ("declared", "actual", "word"),
    [
        ("cp1251", "cp1251", "привет"),
        ("shift_jis", "shift_jis", "日本語"),
        ("latin-1", "utf-8", "café"),
        ("utf-8", "cp1252", "café"),
        ("utf-8", "utf-16", "café"),
        ("no-such-charset", "cp1252", "café"),
        ("punycode", "cp1252", "café"),
    ],
)
def test_strings_keep_their_meaning_whether_the_coding_line_is_true_or_stale(
    declared, actual, word
):
    text = f"#!/usr/bin/python\n# -*- coding: {declared} -*-\nword = '{word}'\n"
    names = {}
    exec(read_upload("bot.py", text.encode(actual)).files["bot.py"], names)
    assert names["word"] == word


@pytest.mark.parametrize(
    ("filename", "entry"),
    [
        ("My Bot (2).PY", "My Bot (2).py"),
        ("random.py", "random.py"),
        ("bot.py.txt", "bot.py"),
        ("C:\\Users\\student01\\café.py", "café.py"),
        ("../../bot", "bot.py"),
        (".py", "bot.py"),
        ("", "bot.py"),
        ("a\0b\ud800.py", "a?b?.py"),
    ],
)
def test_any_file_name_will_do(filename, entry):
    submission = read_upload(filename, CLEAN)
    assert (submission.entry, submission.files) == (entry, {entry: CLEAN})


NOTEBOOK = json.dumps({"cells": [{"source": [SOURCE]}], "nbformat": 4}).encode()


@pytest.mark.parametrize(
    ("filename", "data", "words"),
    [
        ("bot.py", b"", "bot.py is empty. Save"),
        ("bot.py", codecs.BOM_UTF8 + b" \r\n", "is empty"),
        ("bot.py", codecs.BOM_UTF16_LE, "is empty"),
        ("bot.ipynb", NOTEBOOK, "Jupyter notebook.*Export"),
        ("bot.py", NOTEBOOK, "Jupyter notebook"),
        ("a.zip", zipped({"bot.ipynb": NOTEBOOK}), "bot.ipynb is a Jupyter notebook"),
        ("bot.py", b"{\\rtf1\\ansi def act(view):}", "RTF.*plain text"),
        ("bot.docx", zipped({"[Content_Types].xml": b"<x/>"}), "Word"),
        ("bot.pdf", b"%PDF-1.7\n", "PDF"),
        ("bot.tgz", gzip.compress(CLEAN, mtime=0), "gzip.*zip"),
        ("bot.py", b"\n<!DOCTYPE html><html>", "web page"),
        ("bot.py", bytes(range(256)), "binary"),
        ("Bot.java", b"class Bot {}", "Java.*Python"),
        ("bot.py", SOURCE.encode("utf-16")[:-1], "UTF-16 but is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_python_is_named_with_a_remedy(filename, data, words):
    with pytest.raises(SubmissionError, match=words):
        read_upload(filename, data)


def test_reading_does_not_compile_the_code():
    broken = b"def act(view:\n" + b"(" * 100_000
    assert read_upload("bot.py", broken).files["bot.py"] == broken


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.text(max_size=30), st.sampled_from([b"", b"\xff\xfe", b"# coding: "]), st.binary())
def test_any_bytes_give_clean_source_or_a_printable_refusal(filename, start, rest):
    try:
        submission = read_upload(filename, start + rest)
    except SubmissionError as error:
        assert str(error).isprintable()
    else:
        assert not {"\0", "\r"} & set(submission.files[submission.entry].decode())
