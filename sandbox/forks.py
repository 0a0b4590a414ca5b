"""The parent's handle on a fork server."""

import contextlib
import functools
import os
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from sandbox import control, folders, host, interpreter, memory_files
from sandbox.confined import ConfinedProcess
from sandbox.contracts import OutputSink
from sandbox.errors import SandboxError, Stopped
from sandbox.policy import Guard

_PATIENCE_SECONDS = 120


class ForkServer:
    """Starts confined children that run `program`. The server starts, or starts again, on demand.

    `mode` can force the stricter "memory". `without` turns guards off, and is only for tests.
    """

    def __init__(
        self,
        program: str,
        extras: str = "",
        *,
        mode: host.Mode | None = None,
        without: Collection[Guard] = (),
    ) -> None:
        if obstacle := host.obstacle():
            raise SandboxError(f"There is no sandbox on this host: {obstacle}.")
        self.mode = mode or host.best_mode()
        self._program, self._extras = program, extras
        self._without = without
        self._folders: Path
        self._server: subprocess.Popen[bytes] | None = None

    def start(
        self,
        files: Mapping[str, bytes],
        memory_bytes: int,
        output: OutputSink,
        *,
        probe: bool = False,
    ) -> ConfinedProcess:
        if self.mode == "memory":
            memory_bytes += memory_files.room_for(files)
        try:
            server = self._running_server()
            # Forking, and the new child, belong on the cores that the caller has chosen.
            with contextlib.suppress(OSError):
                os.sched_setaffinity(server.pid, os.sched_getaffinity(0))
            order = control.START_PROBE if probe else control.START
            process, folder = self._fork(order, memory_bytes)
            try:
                self._hand_over(process, folder, files)
            except BaseException:
                process.close()
                raise
        except OSError as error:
            raise SandboxError(f"A sandboxed process could not start: {error}") from error
        process.output = output
        return process

    def with_extras(self, extras: str) -> "ForkServer":
        return ForkServer(self._program, extras, mode=self.mode, without=self._without)

    def close(self) -> None:
        if self._server is not None:
            server, self._server = self._server, None
            server.kill()
            server.wait()
            self._line.close()
            self._complaints.close()
            shutil.rmtree(self._folders, ignore_errors=True)

    def _running_server(self) -> subprocess.Popen[bytes]:
        # Cleaners of temporary folders take no heed of a worker that has been idle for days.
        if self._server and self._server.poll() is None and self._folders.exists():
            return self._server
        self.close()
        self._folders = Path(tempfile.mkdtemp(prefix="botarena-")).resolve()
        self._complaints = tempfile.TemporaryFile()  # noqa: SIM115 (lives as long as the server)
        self._line, far_end = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        self._line.settimeout(_PATIENCE_SECONDS)
        inherited = os.environ if "environment" in self._without else {}
        arguments = self._program, self.mode, str(self._folders), self._extras
        with far_end:
            self._server = subprocess.Popen(
                interpreter.command("sandbox.server", *arguments, *self._without),
                env={**inherited, **interpreter.environment()},
                cwd="/",
                stdin=far_end.fileno(),
                stdout=self._complaints,
                stderr=self._complaints,
                # Ctrl-C must not reach the children, or they would be blamed for it.
                process_group=0,
            )
        return self._server

    def _fork(self, order: int, memory_bytes: int) -> tuple[ConfinedProcess, Path]:
        with contextlib.ExitStack() as theirs, contextlib.ExitStack() as ours:
            folder = Path(tempfile.mkdtemp(dir=self._folders))
            ours.callback(shutil.rmtree, folder, ignore_errors=True)
            their_requests, requests = _pipe(theirs, ours)
            replies, their_replies = _pipe(ours, theirs)
            output, their_output = _pipe(ours, theirs)
            their_folder = os.open(folder, os.O_RDONLY)
            theirs.callback(os.close, their_folder)
            descriptors = their_requests, their_replies, their_output, their_folder
            pid = self._order(self._line, order, memory_bytes, descriptors)
            end = functools.partial(self._order, self._line, control.END, pid)
            return ConfinedProcess(pid, requests, replies, output, end, ours.pop_all()), folder

    def _hand_over(
        self, process: ConfinedProcess, folder: Path, files: Mapping[str, bytes]
    ) -> None:
        """Wait until the child is confined, and only then give it its files."""
        said = bytearray()
        process.output = said.extend
        process.allow(_PATIENCE_SECONDS * 10**9, _PATIENCE_SECONDS * 10**9)
        with contextlib.suppress(Stopped):
            if process.wait() == control.STARTED:
                if self.mode != "memory":
                    folders.fill(folder, files)
                    return
                if process.ask(memory_files.image(folder, files)) == control.STARTED:
                    return
        process.close()
        raise SandboxError(f"A process could not confine itself: {control.last_line(said)}")

    def _order(
        self, line: socket.socket, order: int, number: int, descriptors: Sequence[int] = ()
    ) -> int:
        answer = b""
        try:
            with contextlib.suppress(OSError):
                socket.send_fds(line, [control.ORDER.pack(order, number)], descriptors)
                answer = line.recv(control.ANSWER.size)
            if not answer:
                raise SandboxError(f"The fork server has stopped: {self._last_words()}")
        finally:
            # Also after an interrupt, since the next order would get this one's answer.
            if not answer and line is self._line:
                self.close()
        return int(control.ANSWER.unpack(answer)[0])

    def _last_words(self) -> str:
        if self._server is None:
            return "it was closed"
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._server.wait(1)
        self._complaints.seek(0)
        return control.last_line(self._complaints.read())


def _pipe(reader: contextlib.ExitStack, writer: contextlib.ExitStack) -> tuple[int, int]:
    ends = os.pipe()
    reader.callback(os.close, ends[0])
    writer.callback(os.close, ends[1])
    return ends
