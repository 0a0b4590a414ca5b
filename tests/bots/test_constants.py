import codecs

import pytest

from bots.constants import constants_in, saved_with_values
from bots.submission.text import clean_source

BOT = """# coding: {coding}
LIMIT = {limit}  # été: 10, as in LIMIT = 10
NAME, é10, RISK = "10 é", 10, {risk}
KEPT: int = 0x10
def act(view):
    LIMIT = 10
"""


def retuned(saved, **values):
    constants = constants_in(clean_source("bot.py", saved))
    return saved_with_values("bot.py", saved, {constants[name]: values[name] for name in values})


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (b"", "cp1252"),
        (b"", "gb18030"),
        (b"", "utf-16-le"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
    ],
)
def test_only_the_numbers_change_however_the_file_was_saved(mark, encoding, line_end):
    def saved(**values):
        text = BOT.format(coding=encoding, **values)
        return mark + text.replace("\n", line_end).encode(encoding)

    tuned = retuned(saved(limit=10, risk=10), LIMIT=-7, RISK=0.25, KEPT=16)
    assert tuned == saved(limit=-7, risk=0.25)


def test_numbers_on_the_first_line_change_after_a_byte_order_mark():
    saved = "A = -1; B = 1; C = 1_000".encode("utf-16")
    assert retuned(saved, A=100, B=2, C=3) == "A = 100; B = 2; C = 3".encode("utf-16")


@pytest.mark.parametrize(
    ("code", "why"),
    [
        ("X = True", "plain number on line 1"),
        ("X = '3'", "plain number"),
        ("X = 1 / 3", "plain number"),
        ("X = not 1", "plain number"),
        ("X = 1\n\nX = 2", "on line 1 and again on line 3"),
        ("X = Y = 1", "shares its value"),
        ("X, Y = pair", "shares its value"),
    ],
)
def test_a_name_without_a_number_of_its_own_says_why(code, why):
    assert why in constants_in(code.encode())["X"]
