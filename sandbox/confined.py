"""The parent's end of a confined child: asking, waiting and keeping time."""

import contextlib
import os
import select
import time
from collections.abc import Callable

from sandbox import frames
from sandbox.contracts import MAX_REPLY_BYTES, OutputSink
from sandbox.errors import Stopped
from sandbox.sleep import TICK_MS, SleepMeter

_PIPE_BYTES = 1 << 16
# Small enough for Python's own allocator, which makes the usual read cheaper.
_USUAL_REPLY_BYTES = 256
_NEWLINE = ord("\n")


class ConfinedProcess:
    """A `contracts.Process`. No call on it can block, since the child may never read or write."""

    output: OutputSink

    def __init__(
        self,
        pid: int,
        requests: int,
        replies: int,
        output: int,
        end: Callable[[], int],
        resources: contextlib.ExitStack,
    ) -> None:
        self.pid = pid
        self.cpu_ns = self.deadline_ns = self._allowed_ns = 0
        self.while_waiting: Callable[[], None] = lambda: None
        self._requests, self._replies, self._output = requests, replies, output
        self._end, self._resources = end, resources
        self._status: int | None = None
        # What clock_getcpuclockid(pid) gives: the CPU time of the whole process.
        self._clock = (~pid << 3) | 2
        self._sleep = SleepMeter(pid)
        for descriptor in (requests, replies, output):
            os.set_blocking(descriptor, False)
        self._events = select.poll()
        self._events.register(replies, select.POLLIN)
        self._events.register(output, select.POLLIN)
        self._only_a_reply = [(replies, select.POLLIN)]

    def used_ns(self) -> int:
        return self.cpu_ns + self._sleep.slept_ns

    def allow(self, cpu_ns: int, sleep_ns: int) -> None:
        self.deadline_ns = self._allowed_ns = self.cpu_ns + cpu_ns
        self._sleep.allow(sleep_ns)

    def tighten(self, cpu_ns: int, sleep_ns: int) -> None:
        self.deadline_ns = min(self._allowed_ns, self.cpu_ns + cpu_ns)
        self._sleep.tighten(sleep_ns)

    def relax(self) -> None:
        self.deadline_ns = self._allowed_ns
        self._sleep.relax()

    def ask(self, request: bytes) -> bytes:
        # Nearly every decision takes the straight path through here: four system calls.
        if len(request) >= frames.SHORT or not request[0]:
            return self.wait(unsent=frames.framed(request))
        try:
            os.write(self._requests, request)
        except OSError:
            return self.wait(unsent=request)
        if self._events.poll(TICK_MS) != self._only_a_reply:
            return self.wait()
        reply = b""
        try:
            reply = os.read(self._replies, _USUAL_REPLY_BYTES)
            self.cpu_ns = now = time.clock_gettime_ns(self._clock)
        except OSError:
            return self.wait(reply)
        if reply and reply[-1] == _NEWLINE and now <= self.deadline_ns:
            return reply
        return self.wait(reply)

    def wait(self, reply: bytes = b"", *, unsent: bytes = b"") -> bytes:
        """Wait for the rest of a line, passing on output and watching both budgets."""
        pending = memoryview(unsent)
        if pending:
            self._events.register(self._requests, select.POLLOUT)
        self._sleep.begin()
        ready: dict[int, int] = {}
        while True:
            self.look()
            if reply.endswith(b"\n"):
                if pending:
                    raise Stopped("protocol")
                return reply
            if len(reply) > MAX_REPLY_BYTES:
                raise Stopped("protocol")
            self.while_waiting()
            self._sleep.tick(self.cpu_ns, None if ready else self._is_silent)
            ready = dict(self._events.poll(TICK_MS))
            if self._output in ready:
                self._drain()
            if self._replies in ready:
                reply += self._read_reply()
            if self._requests in ready:
                pending = self._send(pending)

    def look(self) -> None:
        try:
            self.cpu_ns = time.clock_gettime_ns(self._clock)
        except OSError:
            raise Stopped("exit") from None
        if self.cpu_ns > self.deadline_ns:
            raise Stopped("cpu")

    def pin(self, core: int) -> None:
        with contextlib.suppress(OSError):
            os.sched_setaffinity(self.pid, {core})

    def close(self) -> int:
        if self._status is None:
            self._status = -1
            with self._resources:
                self._status = self._end()
                self._drain()
        return self._status

    def _is_silent(self) -> bool:
        return not self._events.poll(0)

    def _drain(self) -> None:
        with contextlib.suppress(BlockingIOError, KeyError):
            if data := os.read(self._output, _PIPE_BYTES):
                self.output(data)
            else:
                self._events.unregister(self._output)

    def _read_reply(self) -> bytes:
        try:
            data = os.read(self._replies, _PIPE_BYTES)
        except BlockingIOError:
            # Through /proc/self/fd, a child can open its own pipe and take its words back.
            return b""
        if not data:
            raise Stopped("exit")
        return data

    def _send(self, pending: memoryview) -> memoryview:
        try:
            pending = pending[os.write(self._requests, pending) :]
        except BlockingIOError:
            return pending
        except BrokenPipeError:
            raise Stopped("exit") from None
        if not pending:
            self._events.unregister(self._requests)
        return pending
