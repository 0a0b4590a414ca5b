import pytest

from bots.submission import Submission
from bots.submission.compiled import compiled_files, refusal

WINDOWS = b"MZ".ljust(0x3C, b"\0") + (0x80).to_bytes(4, "little").ljust(0x44, b"\0") + b"PE\0\0"


def holding(files):
    return Submission({"bot.py": b"def act(view): ...", **files}, "bot.py")


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("weights.npy", b"\x7fELF\x02\x01\x01"),
        ("deep/notes.txt", WINDOWS),
        ("engine", b"\xcf\xfa\xed\xfe\x0c"),
        ("fast.cpython-311-x86_64-linux-gnu.so", b"scrambled"),
        ("libfast.so.1.2", b""),
        ("FAST.DLL", b""),
    ],
)
def test_machine_code_is_found_by_content_or_name(name, data):
    assert compiled_files(holding({name: data})) == [name]


def test_data_and_source_are_not():
    files = {"towns.txt": b"MZUZU\n" * 30, "a.sol": b"ELF", "fast.c": b"int main;", "m": b"MZ"}
    assert refusal(holding(files), "Cup") is None


def test_a_refusal_names_the_first_files():
    said = refusal(holding({f"{number}.so": b"" for number in range(5)}), "Cup")
    assert said.startswith("Cup does not allow compiled code")
    assert "0.so, 1.so, 2.so and 2 more" in said
