"""Which programs share much of their code, and on which lines."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from arena.fairplay.fingerprints import Passage, passages_of

LEAST_SHARE = 0.5
# Two people write the same three lines by chance.
LEAST_PHRASES = 25


class Overlap(NamedTuple):
    """`share` is of the smaller program, so that padding a copy does not hide it."""

    first: int
    second: int
    share: float
    phrases: int


class CodeLine(NamedTuple):
    number: int
    text: str
    is_starter: bool
    twin: tuple[str, int] | None


def overlaps(fingerprints: Sequence[frozenset[int]]) -> list[Overlap]:
    """Pairs worth a look, by index with `first < second`, the closest first."""
    holders = defaultdict(list)
    for index, phrases in enumerate(fingerprints):
        for phrase in phrases:
            holders[phrase].append(index)
    # Copies hold thousands of phrases between the same programs: add those in one step.
    groups: dict[tuple[int, ...], int] = defaultdict(int)
    for group in holders.values():
        if len(group) > 1:
            groups[tuple(group)] += 1
    shared = np.zeros((len(fingerprints),) * 2, dtype=np.int32)
    for members, count in groups.items():
        shared[np.ix_(members, members)] += count
    sizes = np.array([max(1, len(phrases)) for phrases in fingerprints])
    shares = shared / np.minimum.outer(sizes, sizes)
    close = np.triu((shared >= LEAST_PHRASES) & (shares >= LEAST_SHARE), 1)
    found = [
        Overlap(int(a), int(b), float(shares[a, b]), int(shared[a, b]))
        for a, b in np.argwhere(close)
    ]
    return sorted(found, key=lambda pair: (-pair.share, -pair.phrases))


def marked_lines(
    code: Mapping[str, str], other: Mapping[str, str], starter: frozenset[int]
) -> dict[str, list[CodeLine]]:
    """Each file's lines, with the file and line of `other` that a copied statement resembles."""
    places: dict[int, Passage] = {}
    exact: dict[frozenset[int], Passage] = {}
    for passage in reversed(passages_of(other)):
        places.update(dict.fromkeys(passage.phrases, passage))
        exact[passage.phrases] = passage
    given: set[tuple[str, int]] = set()
    twins: dict[tuple[str, int], tuple[str, int]] = {}
    for path, lines, phrases in passages_of(code):
        if not (own := phrases - starter):
            given |= {(path, line) for line in lines}
        elif 2 * len(common := [places[phrase] for phrase in own if phrase in places]) >= len(own):
            twin = exact.get(phrases) or min(common, key=lambda each: (each.path, each.lines[0]))
            twins |= {(path, line): (twin.path, twin.lines[0]) for line in lines}
    return {
        path: [
            CodeLine(number, line, (path, number) in given, twins.get((path, number)))
            for number, line in enumerate(text.rstrip("\n").split("\n"), 1)
        ]
        for path, text in code.items()
    }
