"""A program as a set of phrases that survive renaming, comments and reordering.

A phrase is a run of tokens inside one statement, so moving statements, functions or files changes
none. The author's own names are numbered as they appear in the phrase: `a + b * a` matches
`x + y * x`, but not `x + y * z`.
"""

import keyword
from collections.abc import Iterator, Mapping
from hashlib import blake2b
from typing import NamedTuple

from arena.fairplay.statements import Statement, statements_of

PHRASE_LENGTH = 8
SHORTEST_STATEMENT = 5
MOST_CHARACTERS = 100_000

_FIXED = frozenset(keyword.kwlist) | frozenset(
    "abs all any dict enumerate float int len list max min range reversed round set sorted sum "  # noqa: SIM905
    "tuple zip".split()
)


class Passage(NamedTuple):
    """One statement's place and phrases."""

    path: str
    lines: range
    phrases: frozenset[int]


def code_of(files: Mapping[str, bytes], entry: str) -> dict[str, str]:
    """The Python files, entry first, up to the most that is compared."""
    code, left = {}, MOST_CHARACTERS
    for path in sorted(files, key=lambda path: (path != entry, len(files[path]), path)):
        if path.endswith(".py") and left > 0:
            code[path] = files[path][:left].decode(errors="replace")
            left -= len(code[path])
    return code


def passages_of(code: Mapping[str, str]) -> list[Passage]:
    parsed = [(path, each) for path, text in code.items() for each in statements_of(text)]
    own = {name for _, statement in parsed for name in _defined_members(statement)}
    return [
        Passage(path, statement.lines, frozenset(_phrases(statement.tokens, own)))
        for path, statement in parsed
        if len(statement.tokens) >= SHORTEST_STATEMENT
    ]


def fingerprint(code: Mapping[str, str]) -> frozenset[int]:
    return frozenset(phrase for passage in passages_of(code) for phrase in passage.phrases)


def _defined_members(statement: Statement) -> list[str]:
    """Names after a dot belong to the view or a library, unless the author defined them."""
    tokens = statement.tokens
    if tokens[:1] in (["def"], ["class"]):
        return tokens[1:2]
    return tokens[2:3] if tokens[1:2] == ["."] and tokens[3:4] == ["="] else []


def _phrases(tokens: list[str], own_members: set[str]) -> Iterator[int]:
    words = [
        (token, _is_renamable(token, before, after, own_members))
        for before, token, after in zip(["", *tokens], tokens, [*tokens[1:], ""], strict=False)
    ]
    for start in range(max(1, len(words) - PHRASE_LENGTH + 1)):
        numbers: dict[str, int] = {}
        phrase = [
            numbers.setdefault(token, len(numbers)) if renamable else token
            for token, renamable in words[start : start + PHRASE_LENGTH]
        ]
        digest = blake2b(repr(phrase).encode(), digest_size=8).digest()
        yield int.from_bytes(digest, signed=True)


def _is_renamable(token: str, before: str, after: str, own_members: set[str]) -> bool:
    if not token.isidentifier():
        return False
    if before == ".":
        return token in own_members
    return token not in _FIXED or not (after == "(" or keyword.iskeyword(token))
