"""Keeps what a bot's signal handler raises between its turns, to be its fault at the next one.

Raised where it happens, it would break off the runner in the middle of a message.
"""

import signal
from collections.abc import Callable
from types import FrameType
from typing import Any

from bots.protocol import BETWEEN_TURNS
from bots.runner.own_code import OwnCode


class _Handler:
    def __init__(self, handle: Callable[..., object], own: OwnCode, late: list[BaseException]):
        self.handle, self._own, self._late = handle, own, late

    def __call__(self, number: int, frame: FrameType | None) -> None:
        try:
            self.handle(number, frame)
        except BaseException as error:
            if any(self._own.frames()):
                raise
            error.add_note(BETWEEN_TURNS)
            self._late[:] = [error]


def keep_late_exceptions(own: OwnCode) -> list[BaseException]:
    """The list that will hold one."""
    late: list[BaseException] = []
    usual_set, usual_get = signal.signal, signal.getsignal

    def as_given(handler: Any) -> Any:
        return handler.handle if isinstance(handler, _Handler) else handler

    def set_handler(signalnum: int, handler: Any) -> Any:
        wrapped = _Handler(handler, own, late) if callable(handler) else handler
        return as_given(usual_set(signalnum, wrapped))

    vars(signal).update(signal=set_handler, getsignal=lambda number: as_given(usual_get(number)))
    return late
