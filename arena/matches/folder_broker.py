"""Kombu's filesystem transport, with each message appearing whole or not at all.

Kombu writes a message in place and reads it without a lock. A reader that comes too early, or
after a write on a full disk, gets half a message, and Celery's worker dies of it.
"""

import contextlib
import json
import time
import uuid
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import filesystem, virtual


class Channel(filesystem.Channel):
    # Without fan-out, bindings can stay in memory instead of in files that may be cut short.
    supports_fanout = False
    get_table = virtual.Channel.get_table

    def _put(self, queue: str, payload: dict[str, Any], **_: object) -> None:  # type: ignore[override]
        draft = Path(self.data_folder_out, f"{time.time_ns()}_{uuid.uuid4().hex}.draft")
        try:
            draft.parent.mkdir(exist_ok=True)
            draft.write_text(json.dumps(payload))
            draft.rename(draft.with_suffix(f".{queue}.msg"))
        finally:
            draft.unlink(missing_ok=True)

    def _size(self, queue: str) -> int:
        return len(self._messages(queue))

    def _messages(self, queue: str) -> list[Path]:
        """None if the folder is missing: the next sender makes it."""
        return sorted(Path(self.data_folder_in).glob(f"*.{queue}.msg"))

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        for message in self._messages(queue):
            # Of several workers, the one that removes the file has the message.
            with contextlib.suppress(OSError, ValueError):
                text = message.read_bytes()
                message.unlink()
                return json.loads(text)
        raise Empty


class Transport(filesystem.Transport):
    Channel = Channel
    # Without an event loop, Celery's processes wait for work under one shared lock. If the holder
    # is killed, no other ever gets it.
    implements = filesystem.Transport.implements.extend(asynchronous=True)

    def register_with_event_loop(self, connection: Any, loop: Any) -> None:
        folder = Path(connection.client.transport_options["data_folder_in"])
        loop.call_repeatedly(self.polling_interval, self._deliver_all, connection, folder)

    def _deliver_all(self, connection: Any, folder: Path) -> None:
        with contextlib.suppress(TimeoutError, FileNotFoundError):
            # Fifty times a second, and mostly in vain. Kombu's own look costs far more.
            while any(folder.iterdir()):
                self.drain_events(connection, timeout=0)  # type: ignore[no-untyped-call]
