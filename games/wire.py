"""Carries views to a bot's process. Nothing that a bot sends is ever decoded here."""

import functools
import operator
from collections.abc import Callable

import msgspec

from games.game import Game
from games.view import View

__all__ = ["encode_view", "view_decoder"]

# The hooks let subclasses of `str`, such as tiles, through. Both are written in C, for speed.
encode_view: Callable[[View], bytes] = msgspec.msgpack.Encoder(enc_hook=str.__str__).encode


def view_decoder(game: Game) -> Callable[[bytes | memoryview], View]:
    """A function that undoes `encode_view`."""
    construct: Callable[..., object] = functools.cache(operator.call)
    return msgspec.msgpack.Decoder(game.view, dec_hook=construct).decode
