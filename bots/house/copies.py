"""Recognising an upload that is just a house bot."""

import hashlib
import re
from functools import cache

from bots import house
from bots.submission import Submission
from games import Game

# An upload waits for this while it holds a lock.
_MOST_CODE_BYTES = 1 << 20
# Whole lines without code, and spaces at the end of a line.
_NOT_CODE = re.compile(rb"^(?:[ \t]*+(?:#.*+)?\n)++|(?<![ \t])[ \t]++$", re.MULTILINE)


def original_of(game: Game, submission: Submission) -> str | None:
    """The house bot with the same code and data, whatever the files are called.

    Blank lines, lines of comment and further data files, such as a README, make no difference.
    """
    sizes = (len(data) for path, data in submission.files.items() if path.endswith(".py"))
    if sum(sizes) > _MOST_CODE_BYTES:
        return None
    code, data = _contents(submission)
    for name, (its_code, its_data) in _house_contents(game).items():
        if code == its_code and data >= its_data:
            return name
    return None


@cache
def _house_contents(game: Game) -> dict[str, tuple[set[bytes], set[bytes]]]:
    found = {name: _contents(house.submission(game, name)) for name in house.names(game)}
    # A game without a starter of its own gets one that may be the same as `random`.
    return dict(sorted(found.items(), key=lambda each: each[0] != "starter"))


def _contents(submission: Submission) -> tuple[set[bytes], set[bytes]]:
    code, data = set(), set()
    for path, content in submission.files.items():
        if not path.endswith(".py"):
            data.add(_digest(content.replace(b"\r\n", b"\n")))
        elif bare := _NOT_CODE.sub(b"", content + b"\n"):
            code.add(_digest(bare))
    return code, data


def _digest(content: bytes) -> bytes:
    return hashlib.sha256(content).digest()
