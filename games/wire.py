"""Carries views to a bot's process. Nothing that a bot sends is ever decoded here."""

import functools
import operator
from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from games.game import Game
from games.state import State
from games.view import View

__all__ = ["encode_view", "view_decoder"]

# The hooks let subclasses of `str`, such as tiles, through. Both are written in C, for speed.
encode_view: Callable[[View], bytes] = msgspec.msgpack.Encoder(enc_hook=str.__str__).encode


@functools.cache
def question_encoder(game: Game) -> Callable[[State, list[str], int], bytes]:
    """Given its legal actions and `since`, encodes the view of the seat to move, but quicker.

    A view's own `_pieces` go as numbers, and a state's own `_uncopied_view` stands in for `view`.
    Neither is inherited: a game that extends another may show other things.
    """
    numbers = {piece: number for number, piece in enumerate(_pieces(game))}
    encode = msgspec.msgpack.Encoder(
        enc_hook=numbers.__getitem__ if numbers else str.__str__
    ).encode
    if fields := vars(game.state).get("_uncopied_view"):
        return lambda state, legal, since: encode(fields(state, legal, since))
    return lambda state, legal, since: encode(state.view(state.seat, since))


@functools.cache
def view_decoder(game: Game) -> Callable[[bytes | memoryview], View]:
    """A function that undoes `encode_view`, or a `question_encoder`."""
    by_name: Callable[..., object] = functools.cache(operator.call)
    pieces = _pieces(game)

    def piece(kind: type, sent: Any) -> object:
        return pieces[sent] if type(sent) is int else by_name(kind, sent)

    return msgspec.msgpack.Decoder(game.view, dec_hook=piece if pieces else by_name).decode


def _pieces(game: Game) -> Sequence[str]:
    pieces: Sequence[str] = vars(game.view).get("_pieces", ())
    return pieces
