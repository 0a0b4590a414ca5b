"""Children with no sandbox, for one's own bots on any operating system.

The limits are kept as a courtesy: the child reports its own CPU time, and memory is limited only
on Linux. Replies share a pipe with the child's output, set apart by a random mark, which keeps
the two in order with nothing but blocking reads.
"""

import contextlib
import queue
import secrets
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Mapping
from pathlib import Path

from sandbox import control, folders, frames, interpreter, windows
from sandbox.contracts import OutputSink
from sandbox.errors import SandboxError, Stopped
from sandbox.host import Mode

_START_NS = 120 * 10**9
# Sleep cannot be told from waiting for a CPU, so the limit on wall time leaves room for both.
_WALL_FACTOR = 3
_SILENCE_NS = 1_000_000_000
# Windows charges CPU time in whole ticks, so the quickest answer can seem to have taken one.
_TICK_NS = 15_625_000 if sys.platform == "win32" else 0


class PlainLauncher:
    mode: Mode = "plain"

    def __init__(self, program: str, extras: str = "") -> None:
        self._program, self._extras = program, extras

    def with_extras(self, extras: str) -> "PlainLauncher":
        return PlainLauncher(self._program, extras)

    def start(
        self, files: Mapping[str, bytes], memory_bytes: int, output: OutputSink
    ) -> "PlainProcess":
        said = bytearray()
        try:
            process = PlainProcess(self._program, self._extras, files, memory_bytes, said.extend)
        except OSError as error:
            raise SandboxError(f"A process could not start: {error}") from error
        with contextlib.ExitStack() as failure:
            failure.callback(process.close)
            with contextlib.suppress(Stopped):
                process.allow(_START_NS, _START_NS)
                if process.wait() == control.STARTED:
                    failure.pop_all()
                    process.output = output
                    return process
        raise SandboxError(f"A process could not start: {control.last_line(said)}")

    def close(self) -> None:
        """There is no server to end."""


def _wall_ns(cpu_ns: int, sleep_ns: int) -> int:
    return _WALL_FACTOR * cpu_ns + sleep_ns + _SILENCE_NS


class PlainProcess:
    """A `contracts.Process`."""

    def __init__(
        self,
        program: str,
        extras: str,
        files: Mapping[str, bytes],
        memory_bytes: int,
        output: OutputSink,
    ) -> None:
        self.output = output
        self.cpu_ns = self.deadline_ns = self._allowed_ns = 0
        self._wall_left_ns = self._wall_kept_ns = 0
        self.while_waiting: Callable[[], None] = lambda: None
        self._mark = secrets.token_hex(16)
        self._replies: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._folder = Path(tempfile.mkdtemp(prefix="botarena-")).resolve()
        arguments = [program, self._mark, str(memory_bytes), extras]
        try:
            folders.fill(self._folder, files)
            self._child = subprocess.Popen(
                interpreter.command("sandbox.plain_child", *arguments),
                env=interpreter.environment(),
                cwd=self._folder,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
            )
        except BaseException:
            shutil.rmtree(self._folder, ignore_errors=True)
            raise
        if sys.platform == "win32":
            windows.end_with_this_process(self._child.pid)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def used_ns(self) -> int:
        return self.cpu_ns

    def allow(self, cpu_ns: int, sleep_ns: int) -> None:
        self._allowed_ns = self.cpu_ns + cpu_ns
        self._wall_left_ns = _wall_ns(cpu_ns, sleep_ns)
        self.relax()

    def tighten(self, cpu_ns: int, sleep_ns: int) -> None:
        self.deadline_ns = min(self._allowed_ns, self.cpu_ns + cpu_ns)
        self._wall_kept_ns = max(self._wall_left_ns - _wall_ns(cpu_ns, sleep_ns), 0)

    def relax(self) -> None:
        self.deadline_ns, self._wall_kept_ns = self._allowed_ns, 0

    def ask(self, request: bytes) -> bytes:
        assert self._child.stdin is not None
        try:
            self._child.stdin.write(frames.framed(request))
            self._child.stdin.flush()
        except OSError:
            raise Stopped("exit") from None
        return self.wait()

    def wait(self) -> bytes:
        heard_at = time.monotonic_ns()
        while self._wall_left_ns > self._wall_kept_ns:
            started = time.monotonic_ns()
            line = self._next_line()
            self._wall_left_ns -= min(time.monotonic_ns() - started, _SILENCE_NS)
            if line == control.HEARTBEAT:
                heard_at = started
            elif line:
                return line
            self.while_waiting()
        # Only a long computation in C can hold up the heartbeat.
        raise Stopped("cpu" if time.monotonic_ns() - heard_at > _SILENCE_NS else "blocked")

    def look(self) -> None:
        if self.cpu_ns > self.deadline_ns + _TICK_NS:
            raise Stopped("cpu")

    def pin(self, core: int) -> None:
        """Plain children go where the system puts them."""

    def close(self) -> int:
        assert self._child.stdin is not None
        self._child.kill()
        status = self._child.wait()
        with contextlib.suppress(OSError):
            self._child.stdin.close()
        self._reader.join(timeout=5)
        shutil.rmtree(self._folder, ignore_errors=True)
        return status

    def _next_line(self) -> bytes | None:
        try:
            message = self._replies.get(timeout=_SILENCE_NS / 2e9)
        except queue.Empty:
            return None
        if message is None:
            raise Stopped("exit")
        clock, _, line = message.partition(b" ")
        if not clock.isdigit():
            raise Stopped("protocol")
        self.cpu_ns = max(self.cpu_ns, int(clock))
        self.look()
        return line

    def _read(self) -> None:
        assert self._child.stdout is not None
        mark = self._mark.encode()
        with self._child.stdout as stream:
            while line := stream.readline(1 << 20):
                printed, found, message = line.partition(mark)
                if printed:
                    self.output(printed)
                if found:
                    self._replies.put(message)
        self._replies.put(None)
