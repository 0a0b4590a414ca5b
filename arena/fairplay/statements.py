"""Python source as statements of tokens, less all that is free to change.

This runs in the web process on hostile text, so it uses one linear regular expression and never
Python's own tokenizer or parser. Text that is not valid Python gives odd statements, not errors.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

_TOKEN = re.compile(
    r"""
    (?P<blank> [ \t\f]+ | \\\n | \#[^\n]* )
  | (?P<string> [rbfuRBFU]{0,2} (?:
        \"\"\" (?: [^"\\]++ | \\. | "(?!"") )*+ (?:\"\"\")?
      | ''' (?: [^'\\]++ | \\. | '(?!'') )*+ (?:''')?
      | " (?: [^"\\\n]++ | \\. )*+ "?
      | ' (?: [^'\\\n]++ | \\. )*+ '?
    ) )
  | (?P<number> \.?\d (?: [eE][-+] | [\w.] )*+ )
  | \w+ | -> | [-+*/%&|^<>=!:]= | \*\* | // | << | >> | .
    """,
    re.VERBOSE | re.DOTALL,
)
STRING, NUMBER = '""', "0"
_OPENING, _CLOSING = set("([{"), set(")]}")
_HEADS = {"if", "elif", "else", "for", "while", "try", "except", "finally", "with", "def", "class"}
_PADDING = {"import", "from", "print", "pass", "assert", "global", "nonlocal"}


class Statement(NamedTuple):
    tokens: list[str]
    lines: range


def statements_of(source: str) -> Iterator[Statement]:
    """Without comments, layout, docstrings, imports, prints, annotations and literals' values."""
    for tokens, lines in _split(source):
        if tokens[0] not in _PADDING and tokens != [STRING]:
            yield Statement(_without_annotations(tokens), lines)


def _split(source: str) -> Iterator[Statement]:
    tokens: list[str] = []
    depth, line, first = 0, 1, 1
    for found in _TOKEN.finditer(source):
        text, kind = found[0], found.lastgroup
        ends_head = text == ":" and tokens and tokens[0] in _HEADS
        if depth == 0 and (text in ("\n", ";") or ends_head):
            if tokens:
                yield Statement(tokens, range(first, line + 1))
            tokens = []
        elif kind != "blank" and text != "\n":
            if not tokens:
                first = line
            depth = max(0, depth + (text in _OPENING) - (text in _CLOSING))
            if text in _CLOSING and tokens[-1:] == [","]:
                tokens.pop()
            if kind != "string" or tokens[-1:] != [STRING]:
                tokens.append(STRING if kind == "string" else NUMBER if kind else text)
        line += text.count("\n")
    if tokens:
        yield Statement(tokens, range(first, line + 1))


def _without_annotations(tokens: list[str]) -> list[str]:
    if tokens[0] == "def":
        level = 1
    elif tokens[1:2] == [":"] or (tokens[1:2], tokens[3:4]) == (["."], [":"]):
        level = 0
    else:
        return tokens
    kept: list[str] = []
    depth, skipping = 0, False
    for token in tokens:
        if token == "->":
            break
        if depth == level and token in (":", ",", "=", ")"):
            skipping = token == ":" and "=" not in kept[-1:] and (level == 1 or len(kept) <= 3)
        depth += (token in _OPENING) - (token in _CLOSING)
        if not skipping:
            kept.append(token)
    return kept
