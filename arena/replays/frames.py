"""Plays a record through the rules and its game's drawing, to make the frames of a replay."""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

import msgspec

import games
from arena.errors import Refused
from arena.replays.animation import Animation, DrawnPiece, Frame, Name, Result, Swing
from games.drawing import Art, Moment, Piece, drawing_of, moments, seen_from, who
from games.records import Record, final_ranks, states

MOST_MOVES = 20_000
_SWINGS = 4
_ANIMATIONS_KEPT = 128


def animation_of(record: Record, person: int | None = None, since: int = 0) -> Animation:
    """The frames of a game, which may be unfinished.

    With the seat of a `person` who is playing it, they hold nothing that is hidden from that seat.
    They begin at move `since`, for a browser that has the earlier ones.
    """
    if len(record.actions) > MOST_MOVES:
        raise Refused(
            f"A game of {len(record.actions):,} moves is past the viewer's limit of {MOST_MOVES:,}."
        )
    game = games.get(record.game)
    drawing = drawing_of(game)
    changes = _PieceChanges()
    frames: list[Frame] = []
    since = min(since, len(record.actions))
    # The moment before is drawn too, since a frame holds only what has changed.
    for moment in moments(record, drawing.last_round, since - 1):
        if not frames:
            table, target = drawing.table(moment), drawing.target(moment.view)
        frame = Frame(moment.number, _opening(moment), list(moment.scores), open=moment.is_over)
        frame.round = moment.view.round
        if moment.before is not None:
            frame.seat, frame.quiet = moment.before.seat, drawing.is_quiet(moment)
            frame.words = drawing.words(moment, moment.before)
            if person in (None, frame.seat):
                frame.aside = drawing.aside(moment.before)
        if not moment.is_over:
            frame.turn = moment.view.to_move
        if person is not None and not moment.is_over:
            frame.scores = [None] * record.players
            frame.scores[person] = moment.scores[person] if drawing.knows_own_score else None
        pieces = drawing.pieces(moment)
        changes.note(frame, pieces if person is None else seen_from(person, pieces))
        frames.append(frame)
    labels = record.bots or [f"Seat {seat}" for seat in range(record.players)]
    frames = [frame for frame in frames if frame.move >= since]
    options = game.setup(record.players, record.options)
    animation = Animation(
        game.title,
        table,
        game.lower_is_better,
        _names(labels),
        record.faults,
        drawing.knows_own_score,
        has_rounds=moment.view.round > 0 or {**options, **drawing.last_round} != options,
        target=target,
        frames=frames,
    )
    animation.art = [
        [(s.tag, dict(s.attributes), s.words) for s in art.shapes] for art in changes.art
    ]
    if person is None:
        animation.swings = _swings(frames)
    if moment.is_over:
        *_, state = states(record)
        parts = [drawing.score_parts(moment, seat) for seat in range(record.players)]
        animation.result = Result(moment.scores, final_ranks(state, record.faults), parts)
        verdict = _verdict(animation.result)
        frames.append(Frame(moment.number, verdict, frame.scores, round=frame.round, open=True))
    return animation


def animation_json(record: Record) -> bytes:
    """A spectator's, encoded. Recent ones are kept, since a room watches the same games."""
    # The whole record is the key, names included, so what is kept cannot go stale.
    return zlib.decompress(_compressed_animation(msgspec.json.encode(record)))


@lru_cache(_ANIMATIONS_KEPT)
def _compressed_animation(record: bytes) -> bytes:
    animation = animation_of(msgspec.json.decode(record, type=Record))
    return zlib.compress(msgspec.json.encode(animation), level=1)


class _PieceChanges:
    """Notes what has changed on the table since the last frame, and each art once."""

    def __init__(self) -> None:
        self.art: dict[Art, int] = {}
        self._lying: dict[str, Piece] = {}

    def note(self, frame: Frame, pieces: Iterable[Piece]) -> None:
        earlier, self._lying = self._lying, {}
        for piece in pieces:
            if piece.fleeting:
                frame.fly.append(self._drawn(piece))
                continue
            self._lying[piece.key] = piece
            old = earlier.pop(piece.key, None)
            if old is None:
                frame.put.append(self._drawn(piece))
            elif old != piece and _at_rest(old) != _at_rest(piece):
                frame.put.append(self._drawn(_at_rest(piece)))
        frame.drop = list(earlier)

    def _drawn(self, piece: Piece) -> DrawnPiece:
        drawn: DrawnPiece = msgspec.to_builtins(msgspec.structs.replace(piece, art=None))
        drawn["art"] = self.art.setdefault(piece.art, len(self.art))
        return drawn


def _at_rest(piece: Piece) -> Piece:
    return msgspec.structs.replace(piece, comes_from=None, turns_over=False)


def _opening(moment: Moment[Any]) -> str:
    view = moment.view
    return f"Round {view.round + 1}: " * bool(view.round) + f"{who(view.to_move)} starts"


def _verdict(result: Result) -> str:
    winners = [seat for seat, rank in enumerate(result.ranks) if rank == 1]
    if len(winners) == 1:
        return f"{who(winners[0])} wins with a score of {result.scores[winners[0]]}"
    return f"{', '.join(map(who, winners[:-1]))} and {who(winners[-1])} share first place"


def _names(labels: Sequence[str]) -> list[Name]:
    """`owner/name@version` is shortened to `name`, unless two seats would then read alike."""
    shorts = []
    for label in labels:
        name, _, version = label.partition("/")[2].rpartition("@")
        repeat = "".join(version.partition("#")[1:])
        shorts.append(
            name + repeat if name else label.removeprefix("house/").removeprefix("house:")
        )
    uses = Counter(shorts)
    return [
        Name(label, short if uses[short] == 1 else label)
        for label, short in zip(labels, shorts, strict=True)
    ]


def _swings(frames: Sequence[Frame]) -> list[Swing]:
    """The few moves that changed a score by far more than a move usually does."""
    changes = [
        Swing(index, seat, new - old)
        for index, (earlier, frame) in enumerate(pairwise(frames), 1)
        for seat, (old, new) in enumerate(zip(earlier.scores, frame.scores, strict=True))
        if frame.seat is not None and old is not None and new is not None and old != new
    ]
    changes.sort(key=lambda swing: -abs(swing.change))
    usual = abs(changes[len(changes) // 2].change) if changes else 0
    chosen: list[Swing] = []
    for swing in changes:
        if len(chosen) == _SWINGS or abs(swing.change) <= 1.5 * usual:
            break
        # Marks that are close together could not be read.
        if all(abs(swing.frame - other.frame) > len(frames) / 15 for other in chosen):
            chosen.append(swing)
    return sorted(chosen, key=lambda swing: swing.frame)
