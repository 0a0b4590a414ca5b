import pytest

from games.text import decode

TEXTS = [
    "",
    "Name\nJosé",
    "é",
    "“Zoë” – 5 €\n" * 50_000,
    "plain\n" * 50_000 + "£\n",
    "OTTO,Müller\n",
]


@pytest.mark.parametrize("text", TEXTS, ids=len)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_text_comes_back_as_it_was_saved(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_needs_no_mark(encoding):
    assert decode("Name\nŁukasz\n".encode(encoding)) == "Name\nŁukasz\n"


def test_the_legacy_encoding_is_the_callers_and_is_never_guessed():
    data = "Привет, мир. Как дела?".encode("cp1251")
    assert decode(data, "cp1251") == "Привет, мир. Как дела?"
    assert decode(data) == data.decode("cp1252")
