import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.fairplay.fingerprints import MOST_CHARACTERS, code_of, fingerprint
from arena.fairplay.overlap import marked_lines, overlaps
from tests.arena.fairplay.programs import DISGUISED, ORIGINAL, RIVAL


def phrases(text):
    return fingerprint({"bot.py": text})


def test_renaming_comments_layout_and_reordering_change_nothing():
    assert len(phrases(ORIGINAL)) > 100
    assert phrases(DISGUISED) == phrases(ORIGINAL)


def test_only_the_copy_is_reported():
    found = overlaps([phrases(ORIGINAL), phrases(RIVAL), phrases(DISGUISED), phrases("")])
    assert [(pair.first, pair.second, pair.share) for pair in found] == [(0, 2, 1.0)]


def test_padding_and_splitting_into_files_do_not_hide_a_copy():
    top, bottom = DISGUISED.split("class")
    padded = fingerprint({"bot.py": top + RIVAL, "brain.py": "class" + bottom})
    assert overlaps([phrases(ORIGINAL), padded])[0].share == 1.0


def test_a_few_lines_in_common_are_not_a_copy():
    tiny = phrases('def act(view):\n    return "take" if view.card - view.pot < 9 else "pass"')
    assert overlaps([tiny, tiny]) == []


def test_copied_lines_point_at_their_twins_and_starter_lines_do_not():
    starter = phrases("def cost(card, hand):\n    pass")
    lines = marked_lines({"a.py": ORIGINAL}, {"b.py": DISGUISED}, starter)["a.py"]
    by_start = {line.text.split()[0]: line for line in reversed(lines) if line.text}
    assert by_start["rivals"].twin == ("b.py", 7)
    assert by_start["import"].twin is None
    assert (lines[9].is_starter, lines[9].twin) == (True, None)


def test_the_entry_file_is_compared_however_large_the_others_are():
    files = {"a.py": b"#" * MOST_CHARACTERS, "bot.py": b"x = 1", "table.json": b"{}"}
    code = code_of(files, "bot.py")
    assert list(code) == ["bot.py", "a.py"]
    assert sum(map(len, code.values())) == MOST_CHARACTERS


@pytest.mark.parametrize("unit", ["(", '"""\\', "'", "1e+", "def f(a:"])
def test_text_that_would_exhaust_a_parser_is_only_text(unit):
    assert len(phrases(unit * 5000)) < 20


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*"():,.=\n;'\"#\\x1 ", "def ", "->", "if ", "'''"])).map("".join))
def test_any_text_is_shown_line_for_line(text):
    lines = marked_lines({"a.py": text}, {"b.py": text}, frozenset())["a.py"]
    assert "\n".join(line.text for line in lines) == text.rstrip("\n")
