"""Puts an exception in terms of the bot's own files."""

import errno
import importlib
import mmap
import os
import traceback
from pathlib import Path
from typing import Any

import msgspec

from bots.protocol import Problem, ReportedCause

# A bot that runs out of memory may leave none with which to say so.
_RESERVE = mmap.mmap(-1, 4 << 20, access=mmap.ACCESS_COPY)
# Even with every character escaped, a problem stays within the size of a reply.
_MAX_TRACEBACK, _MAX_TEXT = 6000, 600
_OUR_FOLDERS = tuple(str(Path(__file__).parents[2] / name) + os.sep for name in ("bots", "sandbox"))
_IMPORTING = ("<frozen importlib", importlib.__file__)


class Mistake(Exception):
    """A fault that the runner finds by itself."""

    def __init__(self, cause: ReportedCause, message: str = "", **details: Any) -> None:
        super().__init__(message)
        self.problem = Problem(cause, message, **details)


class InputError(EOFError):
    """The bot read standard input."""


class Reporter:
    def __init__(self) -> None:
        self._folder = str(Path.cwd()) + os.sep

    def describe(self, error: BaseException) -> Problem:
        is_memory = isinstance(error, MemoryError) or (
            isinstance(error, OSError) and error.errno == errno.ENOMEM
        )
        if is_memory:
            _RESERVE.close()
        try:
            problem = error.problem if isinstance(error, Mistake) else self._from_traceback(error)
        except BaseException:
            problem = Problem("exception", exception=type(error).__name__)
        if is_memory:
            problem.cause = "memory"
        for name, value in msgspec.structs.asdict(problem).items():
            if isinstance(value, str):
                text = value.replace(self._folder, "").replace(repr(self._folder)[1:-1], "")
                text = text.encode(errors="replace").decode()
                short = text[-_MAX_TRACEBACK:] if name == "traceback" else text[:_MAX_TEXT]
                setattr(problem, name, short)
        return problem

    def _from_traceback(self, error: BaseException) -> Problem:
        report = traceback.TracebackException.from_exception(error)
        self._hide_our_frames(report)
        problem = Problem("exception", str(error), type(error).__name__)
        problem.traceback = "".join(report.format())
        for frame in report.stack:
            if frame.filename.startswith(self._folder):
                problem.file, problem.line = frame.filename, frame.lineno
        problem.path = _file_wanted(error)
        match error:
            case SyntaxError(filename=str(file)) if file.startswith(self._folder):
                problem.message, problem.file, problem.line = error.msg, file, error.lineno
            case ModuleNotFoundError(name=str(name)):
                problem.cause, problem.module = "missing-module", name
            case InputError():
                problem.cause = "input"
            case SystemExit():
                problem.cause, problem.message = "exit", f"It called exit({error.code!r})."
        return problem

    def _hide_our_frames(self, report: traceback.TracebackException | None) -> None:
        while report is not None:
            report.stack[:] = [
                frame
                for frame in report.stack
                if not frame.filename.startswith((*_OUR_FOLDERS, *_IMPORTING))
            ]
            report = report.__cause__ or report.__context__


def _file_wanted(error: BaseException) -> str | None:
    for cause in (error, error.__cause__):
        if isinstance(cause, OSError) and isinstance(cause.filename, str | bytes | os.PathLike):
            return os.fsdecode(cause.filename)
    # This is how numpy.loadtxt says it.
    if isinstance(error, FileNotFoundError) and str(error).endswith(" not found."):
        return str(error).removesuffix(" not found.")
    return None
