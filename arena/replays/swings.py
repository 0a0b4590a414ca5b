"""The few moves of a game that are worth a mark."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from arena.replays.animation import Frame, Swing

_MOST = 4
_LEAST_CHANCE = 0.1


def swings_of(frames: Sequence[Frame], chances: Sequence[Sequence[float]]) -> list[Swing]:
    if chances:
        found = sorted(_in_chance(frames, chances), key=lambda swing: -abs(swing.chance or 0))
        return _spaced(found, len(frames))
    return _spaced(_in_score(frames), len(frames))


def _in_chance(frames: Sequence[Frame], chances: Sequence[Sequence[float]]) -> Iterator[Swing]:
    for index, (earlier, frame) in enumerate(pairwise(frames), 1):
        changes = [new - old for old, new in zip(chances[index - 1], chances[index], strict=True)]
        # Between two rivals, one's gain is the other's loss. Then it is told of the mover.
        seat = max(range(len(changes)), key=lambda s: abs(changes[s]) + 0.01 * (s == frame.seat))
        if abs(changes[seat]) >= _LEAST_CHANCE:
            points = (frame.scores[seat] or 0) - (earlier.scores[seat] or 0)
            yield Swing(index, seat, points, round(changes[seat], 3))


def _in_score(frames: Sequence[Frame]) -> list[Swing]:
    """Those that changed a score by far more than a move usually does, the largest first."""
    changes = [
        Swing(index, seat, new - old)
        for index, (earlier, frame) in enumerate(pairwise(frames), 1)
        for seat, (old, new) in enumerate(zip(earlier.scores, frame.scores, strict=True))
        if frame.seat is not None and old is not None and new is not None and old != new
    ]
    changes.sort(key=lambda swing: -abs(swing.change))
    usual = abs(changes[len(changes) // 2].change) if changes else 0
    return [swing for swing in changes if abs(swing.change) > 1.5 * usual]


def _spaced(largest_first: Iterable[Swing], frames: int) -> list[Swing]:
    """Marks that are close together could not be read."""
    chosen: list[Swing] = []
    for swing in largest_first:
        if len(chosen) == _MOST:
            break
        if all(abs(swing.frame - other.frame) > frames / 15 for other in chosen):
            chosen.append(swing)
    return sorted(chosen, key=lambda swing: swing.frame)
