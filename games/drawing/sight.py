"""All that one watcher is shown of a moment. The viewer draws nothing else."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import msgspec

from games.drawing.base import Button, Drawing, drawing_of, who
from games.drawing.moment import Moment, moments
from games.drawing.scene import Piece, Table, seen_from
from games.game import Game
from games.records import Record


class Sight(msgspec.Struct):
    words: str
    pieces: list[Piece]
    scores: list[int | None]
    """By seat. None where a score is kept from the watcher."""
    turn: int | None
    mover: int | None = None
    aside: str = ""
    is_quiet: bool = False


class Showing(msgspec.Struct):
    """What a person who plays is sent after a move."""

    table: Table
    target: str
    sights: list[Sight]
    buttons: list[Button]


def shown_to(game: Game, record: Record, seat: int) -> Showing:
    """All that a person in `seat` is shown after the last action of a record, finished or not.

    Two records that differ only in what is hidden from the seat must give equal results.
    """
    drawing = drawing_of(game.under_rules(record.rules))
    latest = list(moments(record, drawing.last_round, len(record.actions), seat, game))
    view = latest[-1].views[seat]
    return Showing(
        drawing.table(latest[-1]),
        drawing.target(latest[-1].view),
        [sight for moment in latest for sight in sights(drawing, moment, seat)],
        drawing.buttons(view) if view.legal_actions else [],
    )


def sights(drawing: Drawing[Any], moment: Moment[Any], seat: int | None) -> Iterator[Sight]:
    """The moment, and then its sequel if it has one. Without a seat, secrets are left in."""
    sight = _sight(drawing, moment, seat)
    if moment.before is None:
        yield sight
        return
    sight.mover = moment.before.seat
    if moment.is_sealed:
        sentences = [drawing.sealed_words(moment.view)]
    else:
        sentences = [drawing.words(moment, moment.before)]
        sight.is_quiet = drawing.is_quiet(moment)
        if seat in (None, sight.mover):
            sight.aside = drawing.aside(moment.before)
    if moment.revealed:
        sentences.append(drawing.revealed_words(moment.revealed))
    sight.words = "Random opening: " * moment.is_opening + ". ".join(filter(None, sentences))
    sequel = "" if moment.is_over or moment.is_sealed else drawing.sequel(moment)
    if sequel:
        sight.turn = None
    yield sight
    if sequel:
        cleared = _sight(drawing, replace(moment, before=None, revealed=()), seat)
        yield msgspec.structs.replace(cleared, words=sequel)


def _sight(drawing: Drawing[Any], moment: Moment[Any], seat: int | None) -> Sight:
    view, pieces = moment.view, drawing.pieces(moment)
    start = f"Round {view.round + 1}: " * bool(view.round) + f"{who(view.to_move)} starts"
    knows_all = seat is None or moment.is_over or drawing.knows_all_scores
    return Sight(
        "The game opens with random moves" if moment.is_opening and not moment.number else start,
        list(pieces) if seat is None else seen_from(seat, pieces),
        [
            score if knows_all or (other == seat and drawing.knows_own_score) else None
            for other, score in enumerate(moment.scores)
        ],
        None if moment.is_over else view.to_move,
    )
