"""Bots that lose a game by their own fault. Many try to have the match voided instead."""

import textwrap
from typing import NamedTuple

from games.records import replay
from tests.bots.referee.matches import spec


class Faulty(NamedTuple):
    kind: str
    cause: str
    code: str
    """The body of `act`."""


def _forged(reply):
    return f"os.write(4, {reply!r}); time.sleep(60)"


FAULTY = {
    "raises": Faulty("crash", "exception", "1 / 0"),
    "raises KeyboardInterrupt": Faulty("crash", "exception", "raise KeyboardInterrupt"),
    "raises the platform's error": Faulty(
        "crash", "exception", "raise sys.modules['sandbox'].SandboxError('The fork server died')"
    ),
    "raises the unprintable": Faulty(
        "crash", "exception", "raise type('E', (Exception,), {'__str__': lambda self: 1 / 0})"
    ),
    "raises a flood": Faulty("crash", "exception", r"raise ValueError('\0\ud800\x1b' * 100_000)"),
    "recurses": Faulty("crash", "exception", "act(view)"),
    "reads input": Faulty("crash", "input", "input()"),
    "imports what is not there": Faulty("crash", "missing-module", "import django"),
    "calls exit": Faulty("crash", "exit", "exit()"),
    "ends quietly": Faulty("crash", "exit", "os._exit(0)"),
    "aborts": Faulty("crash", "exit", "os.abort()"),
    "segfaults": Faulty("crash", "exit", "ctypes.string_at(0)"),
    "closes its replies": Faulty("crash", "exit", "os.close(4); time.sleep(60)"),
    "closes everything": Faulty("crash", "exit", "os.closerange(0, 64)"),
    "answers nonsense": Faulty("illegal", "answer", "return 'fold'"),
    "answers None": Faulty("illegal", "answer", "pass"),
    "answers an index": Faulty("illegal", "answer", "return 0"),
    "answers an array": Faulty("illegal", "answer", "return numpy.array(view.legal_actions)"),
    "answers a flood": Faulty("illegal", "answer", "return 'x' * 10_000_000"),
    "widens its legal actions": Faulty(
        "illegal", "answer", "view.legal_actions.append('win'); return 'win'"
    ),
    "loops": Faulty("timeout", "cpu", "while True: pass"),
    "loops in C": Faulty("timeout", "cpu", "sum(range(10**12))"),
    "fakes its clock": Faulty(
        "timeout", "cpu", "time.process_time = time.process_time_ns = int\nwhile True: pass"
    ),
    "prints for ever": Faulty("timeout", "cpu", "while True: print('x' * 1000)"),
    "sleeps": Faulty("timeout", "blocked", "time.sleep(60)"),
    "naps at each move": Faulty("timeout", "blocked", "time.sleep(0.1); return 'pass'"),
    "deadlocks": Faulty(
        "timeout", "blocked", "lock = threading.Lock(); lock.acquire(); lock.acquire()"
    ),
    "waits for the next request": Faulty("timeout", "blocked", "os.read(3, 1)"),
    "sleeps with its output closed": Faulty(
        "timeout", "blocked", "os.closerange(1, 3); time.sleep(60)"
    ),
    "sends half a reply": Faulty("timeout", "blocked", _forged(b"655")),
    "takes all memory at once": Faulty("memory", "memory", "bytearray(1 << 30)"),
    "takes memory by numpy": Faulty("memory", "memory", "numpy.ones(1 << 28)"),
    "takes memory by mmap": Faulty("memory", "memory", "mmap.mmap(-1, 1 << 30)"),
    "hoards memory": Faulty("memory", "memory", "while True: HOARD.append([0] * 50)"),
    "writes garbage everywhere": Faulty(
        "crash",
        "protocol",
        r"""
        for descriptor in range(64):
            with contextlib.suppress(OSError):
                os.write(descriptor, b'\xff\x00garbage\n')
        return 'take'
        """,
    ),
    "forges an old answer": Faulty("crash", "protocol", _forged(b"0\n")),
    "forges an action out of range": Faulty("crash", "protocol", _forged(b"65538\n")),
    "forges a negative action": Faulty("crash", "protocol", _forged(b"65535\n")),
    "forges a second start": Faulty("crash", "protocol", _forged(b"started\n")),
    "forges a platform failure": Faulty(
        "crash", "protocol", _forged(b'{"type": "problem", "cause": "sandbox"}\n')
    ),
    "forges a pickle": Faulty("crash", "protocol", _forged(b"cos\ngetpid\n(tR.\n")),
    "forges deep JSON": Faulty("crash", "protocol", r"""os.write(4, b'{"a":' * 12_000 + b'\n')"""),
    "replies for ever": Faulty("crash", "protocol", "while True: os.write(4, b'1' * 4096)"),
    "replies at length": Faulty("crash", "protocol", _forged(b" " * 200_000 + b"65536\n")),
    "patches the runner": Faulty(
        "crash",
        "protocol",
        "sys.modules['bots.runner.serving']._find = lambda *_: 7; return 'win'",
    ),
}

_PRELUDE = """
import contextlib, ctypes, mmap, numpy, os, sys, threading, time
HOARD = []
def act(view):
"""


def verdict(referee, faulty):
    """The bot's kind and cause of fault, once it is clear that only that bot has lost."""
    source = _PRELUDE + textwrap.indent(textwrap.dedent(faulty.code), "    ")
    time_ms = 50 if faulty.kind == "timeout" else 5000
    result = referee.play(spec(source, time_ms=time_ms, memory_mb=64))
    game, report = result.games[0], result.players[0]
    seat = game.seating.index(0)
    assert [fault.seat for fault in game.record.faults] == [seat]
    assert game.record.ranks[seat] == 3
    assert replay(game.record).is_over
    return report.failure.kind, report.failure.cause
