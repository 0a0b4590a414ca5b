"""Plays a record through the rules and its game's drawing, to make the frames of a replay."""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import msgspec

import games
from arena.errors import Refused
from arena.replays.album import Album
from arena.replays.animation import Animation, Frame, Name, Result
from arena.replays.chances import chances_of
from arena.replays.swings import swings_of
from games.drawing import Moment, Piece, drawing_of, has_sealed_moves, moments, sights, who
from games.records import Fault, Record, final_ranks, states

MOST_MOVES = 20_000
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
    game = games.get(record.game, record.rules)
    drawing, album = drawing_of(game), Album()
    since = min(since, len(record.actions))
    if person is not None:
        record = msgspec.structs.replace(record, faults=_known_faults(game, record, person))
    frames, first, last = _frames(game, record, album, person, since)
    labels = record.bots or [f"Seat {seat}" for seat in range(record.players)]
    options = game.setup(record.players, record.options)
    animation = Animation(
        game.title,
        drawing.table(first),
        game.lower_is_better,
        _names(labels),
        record.faults,
        drawing.knows_own_score,
        has_rounds=last.view.round > 0 or {**options, **drawing.last_round} != options,
        target=drawing.target(first.view),
        knows_all_scores=drawing.knows_all_scores,
        frames=frames,
    )
    if person is None and has_sealed_moves(game):
        sequels = {frame.move for frame in frames if frame.sequel}
        for seat in range(record.players):
            animation.seen_by.append(_frames(game, record, album, seat, since, sequels)[0])
    animation.art = album.shapes()
    if last.is_over:
        *_, state = states(record, game)
        parts = [drawing.score_parts(last, seat) for seat in range(record.players)]
        animation.result = Result(last.scores, final_ranks(state, record.faults), parts)
        verdict = _verdict(animation.result, is_board=animation.table.mat is None)
        end = Frame(last.number, verdict, list(last.scores), round=last.view.round, open=True)
        for each in (frames, *animation.seen_by):
            each.append(end)
    if person is None:
        animation.chances = chances_of(game, record, frames, animation.result)
        # The frame of the result is no move.
        animation.swings = swings_of(frames[: len(frames) - last.is_over], animation.chances)
    return animation


def _frames(
    game: games.Game,
    record: Record,
    album: Album,
    seat: int | None,
    since: int,
    sequels: set[int] | None = None,
) -> tuple[list[Frame], Moment[Any], Moment[Any]]:
    """What a seat or a spectator is shown, and the first and last moments that were drawn.

    `sequels` are the moves that have one for a spectator, with whose frames these keep in step.
    """
    drawing, changes = drawing_of(game), _PieceChanges(album)
    frames: list[Frame] = []
    # The moment before is drawn too, since a frame holds only what has changed.
    for moment in moments(record, drawing.last_round, since - 1, seat, game):
        if not frames:
            first = moment
        steps = list(sights(drawing, moment, seat))
        if sequels is not None and moment.before is not None:
            steps.append(msgspec.structs.replace(steps[0], mover=None))
            del steps[1 + (moment.number in sequels) :]
        for step, sight in enumerate(steps):
            frame = Frame(
                moment.number,
                sight.words,
                sight.scores,
                sight.mover,
                sight.aside,
                sight.turn,
                moment.view.round,
                sight.is_quiet,
                opening=moment.is_opening,
                sealed=[fault.action for fault in record.faults if fault.action in moment.withheld],
                reveals=bool(moment.revealed) and not step,
                sequel=bool(step),
                open=moment.is_over,
            )
            changes.note(frame, sight.pieces)
            frames.append(frame)
    return [frame for frame in frames if frame.move >= since], first, moment


def _known_faults(game: games.Game, record: Record, person: int) -> list[Fault]:
    """What a stand-in plays is no secret, so a fault would give a sealed move away."""
    if not record.faults or not has_sealed_moves(game):
        return record.faults
    *_, state = states(record, game)
    sealed = () if state.is_over else state.sealed_moves(person)
    return [fault for fault in record.faults if fault.action not in sealed]


def animation_json(record: Record) -> bytes:
    """A spectator's, encoded. Recent ones are kept, since a room watches the same games."""
    # The whole record is the key, names included, so what is kept cannot go stale.
    return zlib.decompress(_compressed_animation(msgspec.json.encode(record)))


@lru_cache(_ANIMATIONS_KEPT)
def _compressed_animation(record: bytes) -> bytes:
    animation = animation_of(msgspec.json.decode(record, type=Record))
    return zlib.compress(msgspec.json.encode(animation), level=1)


class _PieceChanges:
    """Notes what has changed on the table since the last frame."""

    def __init__(self, album: Album) -> None:
        self._drawn = album.drawn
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
                frame.put.append(self._drawn(_at_rest(piece, piece.delay)))
        frame.drop = list(earlier)


def _at_rest(piece: Piece, delay: float = 0) -> Piece:
    """Without all that says how it came."""
    return msgspec.structs.replace(
        piece, comes_from=None, turns_over=False, falls=False, arrives_as=None, delay=delay
    )


def _verdict(result: Result, is_board: bool) -> str:
    winners = [seat for seat, rank in enumerate(result.ranks) if rank == 1]
    if is_board and len(winners) == len(result.ranks) > 1:
        return "The game is a draw"
    if len(winners) == 1:
        # Where a win is all that scores, the figure says nothing.
        if is_board and set(result.scores) <= {-1, 0, 1}:
            return f"{who(winners[0])} wins"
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
