"""The two ends of a child's line, whether the child is confined or plain."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Protocol

from sandbox.host import Mode

MAX_REPLY_BYTES = 64 * 1024

OutputSink = Callable[[bytes], None]


class Channel(Protocol):
    """The child's end."""

    def receive(self) -> bytes:
        """The next request. Ends the process if the parent has gone."""

    def send(self, line: bytes) -> object:
        """Reply with one line, its newline included."""


class Program(Protocol):
    """The module that children run."""

    def preload(self, mode: Mode, extras: str = "") -> list[Path]:
        """Import what children need, and say what they may read beyond the standard library."""

    def serve(self, channel: Channel) -> None:
        """Answer requests, in a working directory that holds the child's files."""


class Process(Protocol):
    """The parent's end. After `Stopped`, only `close` may be called."""

    cpu_ns: int
    """All the CPU time that it had used when last seen."""
    deadline_ns: int
    """The value of `cpu_ns` past which it is stopped."""
    while_waiting: Callable[[], None]
    """Called now and then during a slow answer. It may raise, to give the wait up."""

    def used_ns(self) -> int:
        """`cpu_ns`, and the time for which it was seen asleep."""

    def allow(self, cpu_ns: int, sleep_ns: int) -> None:
        """Start new budgets. CPU time counts from when it was last seen, asked or not."""

    def tighten(self, cpu_ns: int, sleep_ns: int) -> None:
        """Let it use no more than this of what is left of its budgets, until `relax` or `allow`."""

    def relax(self) -> None: ...

    def ask(self, request: bytes) -> bytes:
        """Send a request and wait for a line, which is hostile. Raises `Stopped`."""

    def look(self) -> None:
        """Bring `cpu_ns` up to date. Raises `Stopped`."""

    def pin(self, core: int) -> None: ...

    def close(self) -> int:
        """Kill it, pass on its last output, and give its exit status (minus a signal's number)."""


class Launcher(Protocol):
    mode: Mode

    def start(self, files: Mapping[str, bytes], memory_bytes: int, output: OutputSink) -> Process:
        """A new child. Raises `SandboxError`."""

    def with_extras(self, extras: str) -> "Launcher":
        """A new launcher like this one, whose program's `preload` is given `extras`."""

    def close(self) -> None: ...
