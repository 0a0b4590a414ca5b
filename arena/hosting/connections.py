"""Ends the connections of clients that have gone quiet. uvicorn does so only between requests."""

import asyncio
import resource
import time
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol

# Longer than clients and proxies keep an idle connection, or they meet one that closes.
PATIENCE_SECONDS = 75
GRACE_SECONDS = 2


def allow_many() -> None:
    """The usual limit of 1,024 open files is for programs that call `select`. This one polls."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 16_384)), hard))


class Connection(H11Protocol):
    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._moved_at = time.monotonic()
        self._watch()
        # The other files are for databases, templates and bodies.
        if len(self.connections) > resource.getrlimit(resource.RLIMIT_NOFILE)[0] * 3 // 4:
            everyone: set[Any] = self.connections
            min(everyone, key=Connection._quiet_since)._drop()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._moved_at = time.monotonic()
        super().data_received(data)

    def pause_writing(self) -> None:
        self._moved_at = time.monotonic()
        super().pause_writing()

    def on_response_complete(self) -> None:
        self._moved_at = time.monotonic()
        super().on_response_complete()

    def shutdown(self) -> None:
        super().shutdown()
        self.loop.call_later(GRACE_SECONDS, self._drop)

    def _quiet_since(self) -> float:
        """Now, unless it is the client's turn to send or to read."""
        is_to_send = self.cycle is None or self.cycle.more_body or self.cycle.response_complete
        return self._moved_at if is_to_send or self.flow.write_paused else time.monotonic()

    def _watch(self) -> None:
        left = self._quiet_since() + PATIENCE_SECONDS - time.monotonic()
        if left > 0:
            self._timer = self.loop.call_later(left, self._watch)
        else:
            self._drop()

    def _drop(self) -> None:
        self.connections.discard(self)
        self.transport.abort()
