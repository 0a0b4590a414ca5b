"""The fork server's own process: it forks children and reaps them, and does nothing else."""

import contextlib
import functools
import gc
import importlib
import os
import shutil
import signal
import socket
import traceback
import types
from pathlib import Path
from typing import NoReturn, cast

from sandbox import control, frames, memory_files, probes
from sandbox.confinement import Confinement
from sandbox.contracts import Channel, Program
from sandbox.host import Mode
from sandbox.policy import Guard

_REQUESTS, _REPLIES = 3, 4


def main(module: str, mode: Mode, folders: str, extras: str, *without: Guard) -> NoReturn:
    parent = os.getppid()
    # If the parent ignores it, so would this process, and children would be reaped unasked.
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    # Descriptors up to _REPLIES will be the children's, so nothing else may come to lie there.
    nothing, _ = os.open(os.devnull, os.O_RDONLY), os.open(os.devnull, os.O_RDONLY)
    line = socket.socket(fileno=os.dup(0))
    os.dup2(nothing, 0)
    try:
        program = cast(Program, importlib.import_module(module))
        confinement = Confinement(mode, program.preload(mode, extras), Path(folders), without)
        if len(list(Path("/proc/self/task").iterdir())) > 1:
            raise RuntimeError("a preloaded module has started a thread, so forking is not safe")
        if "environment" not in without:
            os.environ.clear()
        # A collection would touch every object, and so copy every page, in each child.
        gc.freeze()
        _serve(line, parent, functools.partial(_become_child, program, confinement, mode))
    except ConnectionError:
        pass
    finally:
        shutil.rmtree(folders, ignore_errors=True)
    os._exit(0)


def _serve(line: socket.socket, parent: int, become_child: functools.partial[NoReturn]) -> None:
    # PR_SET_PDEATHSIG would fire when the parent's *thread* ends. The end of the line is the
    # sign instead, and a new parent is the sign if a fork of the old one keeps the line open.
    line.settimeout(0.5)
    while os.getppid() == parent:
        try:
            message, descriptors, _, _ = socket.recv_fds(line, control.ORDER.size, 4)
        except TimeoutError:
            continue
        if not message:
            return
        order, number = control.ORDER.unpack(message)
        if order == control.END:
            os.kill(number, signal.SIGKILL)
            answer = os.waitstatus_to_exitcode(os.waitpid(number, 0)[1])
        elif (answer := os.fork()) == 0:
            become_child(order, number, *descriptors)
        for descriptor in descriptors:
            os.close(descriptor)
        line.send(control.ANSWER.pack(answer))


def _become_child(
    program: Program,
    confinement: Confinement,
    mode: Mode,
    order: int,
    memory_bytes: int,
    requests: int,
    replies: int,
    output: int,
    folder: int,
) -> NoReturn:
    try:
        os.fchdir(folder)
        os.dup2(output, 1)
        os.dup2(output, 2)
        os.dup2(requests, _REQUESTS)
        os.dup2(replies, _REPLIES)
        confinement.apply(memory_bytes, descriptors=_REPLIES + 1)
        channel = cast(
            Channel,
            types.SimpleNamespace(
                receive=frames.receiver(_REQUESTS), send=functools.partial(os.write, _REPLIES)
            ),
        )
        channel.send(control.STARTED)
        if mode == "memory":
            memory_files.mount(channel.receive())
            channel.send(control.STARTED)
        (probes if order == control.START_PROBE else program).serve(channel)
    except BaseException:
        with contextlib.suppress(BaseException):
            os.write(2, traceback.format_exc().encode())
    finally:
        os._exit(1)
