"""Turns a list of allowed system calls into a seccomp filter."""

import ctypes
import errno
import struct
from collections.abc import Iterable
from typing import NamedTuple

from sandbox.kernel import libc, syscalls

ALLOW = 0x7FFF0000
DENY = 0x00050000 | errno.EPERM

_MODE_FILTER = 2
# Classic BPF: load a word of struct seccomp_data, mask it, jump if equal, return.
_LOAD, _AND, _IF_EQUAL, _RETURN = 0x20, 0x54, 0x15, 0x06
_NUMBER_AT, _ARCHITECTURE_AT, _ARGUMENTS_AT = 0, 4, 16
_INSTRUCTION = struct.Struct("=HBBI")


class Argument(NamedTuple):
    """Holds if `argument & mask == value`, in the low 32 bits or the high ones."""

    position: int
    value: int
    mask: int = 0xFFFFFFFF
    high: bool = False


class Rule:
    """Allows a system call when all the conditions hold."""

    def __init__(self, name: str, *conditions: Argument) -> None:
        self.name = name
        self.conditions = conditions


def supported() -> bool:
    # A kernel with filters gets as far as reading the null program.
    try:
        libc.call("prctl", libc.PR_SET_SECCOMP, _MODE_FILTER, 0)
    except OSError as error:
        return error.errno == errno.EFAULT
    return False


def compile_filter(rules: Iterable[Rule], machine: str) -> bytes:
    # The same number means another call under i386 or arm32. x32 numbers match no rule.
    program = [
        _step(_LOAD, _ARCHITECTURE_AT),
        _step(_IF_EQUAL, syscalls.ARCHITECTURES[machine], then=1),
        _step(_RETURN, DENY),
        _step(_LOAD, _NUMBER_AT),
    ]
    for rule in rules:
        if (number := syscalls.number(rule.name, machine)) is not None:
            body = _allow_if(rule.conditions)
            program += [_step(_IF_EQUAL, number, otherwise=len(body)), *body]
    return b"".join([*program, _step(_RETURN, DENY)])


def install(program: bytes) -> None:
    """Filter this thread's system calls for good. It must have set no_new_privs."""
    code = ctypes.create_string_buffer(program)
    header = struct.pack("HP", len(program) // _INSTRUCTION.size, ctypes.addressof(code))
    libc.call("prctl", libc.PR_SET_SECCOMP, _MODE_FILTER, header)


def _allow_if(conditions: tuple[Argument, ...]) -> list[bytes]:
    """Steps that allow the call, or else fall through with its number loaded again."""
    steps = [_step(_RETURN, ALLOW)]
    for condition in conditions:
        steps = [
            _step(_LOAD, _ARGUMENTS_AT + 8 * condition.position + 4 * condition.high),
            _step(_AND, condition.mask),
            _step(_IF_EQUAL, condition.value, otherwise=len(steps)),
            *steps,
        ]
    return [*steps, _step(_LOAD, _NUMBER_AT)] if conditions else steps


def _step(code: int, operand: int, *, then: int = 0, otherwise: int = 0) -> bytes:
    return _INSTRUCTION.pack(code, then, otherwise, operand)
