"""Carries views to a bot's process. Only the bot's side decodes, so nothing here is trusted."""

from collections.abc import Callable
from typing import Any

import msgspec

from games.game import Game
from games.view import View

__all__ = ["encode_view", "view_decoder"]


def _to_plain(value: object) -> str:
    if isinstance(value, str):
        return str.__str__(value)
    raise NotImplementedError(f"A view cannot hold a {type(value).__name__}.")


def _from_plain(kind: Any, value: object) -> Any:
    return kind(value)


encode_view: Callable[[View], bytes] = msgspec.msgpack.Encoder(enc_hook=_to_plain).encode


def view_decoder(game: Game) -> Callable[[bytes | memoryview], View]:
    """A function that undoes `encode_view`. Subclasses of `str`, such as tiles, survive."""
    return msgspec.msgpack.Decoder(game.view, dec_hook=_from_plain).decode
