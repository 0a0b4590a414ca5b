"""Keeps what a bot's signal handler raises between its turns, to be its fault at the next one.

Raised where it happens, it would break off the runner in the middle of a message.
"""

import signal
import time
from collections.abc import Callable
from types import FrameType
from typing import Any

from bots.protocol import BETWEEN_TURNS
from bots.runner.own_code import OwnCode

_LONGEST_WAIT = 0.05


class Alarms:
    def __init__(self, own: OwnCode) -> None:
        self.late: list[BaseException] = []
        """Holds the exception that is waiting, if there is one."""
        self._own, self._has_waited = own, False
        self._set, self._get = signal.signal, signal.getsignal
        vars(signal).update(signal=self._set_handler, getsignal=self._get_handler)

    def let_ring(self) -> None:
        """Once, waits for a short timer that the bot has left running.

        The check's rivals answer so fast that it might never ring there, as it will on a ladder.
        """
        if self._has_waited or not hasattr(signal, "getitimer"):
            return
        if 0 < (seconds := signal.getitimer(signal.ITIMER_REAL)[0]) < _LONGEST_WAIT:
            self._has_waited = True
            time.sleep(seconds + 0.001)

    def _set_handler(self, signalnum: int, handler: Any) -> Any:
        wrapped = _Handler(handler, self._own, self.late) if callable(handler) else handler
        return _as_given(self._set(signalnum, wrapped))

    def _get_handler(self, signalnum: int) -> Any:
        return _as_given(self._get(signalnum))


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


def _as_given(handler: Any) -> Any:
    return handler.handle if isinstance(handler, _Handler) else handler
