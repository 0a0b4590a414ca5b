"""Runs the compiled filter in a small interpreter, so that both architectures are checked."""

import platform
import re
import struct
from pathlib import Path

import pytest

from sandbox import policy
from sandbox.kernel import seccomp, syscalls
from tests.needs import need

MACHINES = list(syscalls.ARCHITECTURES)
RULES = policy.SYSTEM_CALLS + policy.FILE_SYSTEM_CALLS
AUDIT_ARCH_I386, AUDIT_ARCH_ARM, X32_BIT = 0x40000003, 0x40000028, 0x40000000


def allows(program, architecture, number, *arguments):
    data = struct.pack("<IIQ6Q", number, architecture, 0, *arguments, *[0] * (6 - len(arguments)))
    steps, at, value = list(struct.iter_unpack("=HBBI", program)), 0, 0
    while True:
        code, then, otherwise, operand = steps[at]
        at += 1
        match code:
            case 0x20:
                (value,) = struct.unpack_from("<I", data, operand)
            case 0x54:
                value &= operand
            case 0x15:
                at += then if value == operand else otherwise
            case 0x06:
                return operand == seccomp.ALLOW


@pytest.mark.parametrize("machine", MACHINES)
def test_only_the_listed_calls_are_allowed(machine):
    program, architecture = seccomp.compile_filter(RULES, machine), syscalls.ARCHITECTURES[machine]
    allowed = {number for number in range(600) if allows(program, architecture, number)}
    need_arguments = {"ioctl", "madvise", "futex"}
    names = {rule.name for rule in RULES} - need_arguments
    assert allowed == {syscalls.number(name, machine) for name in names} - {None}


@pytest.mark.parametrize("machine", MACHINES)
def test_other_architectures_are_refused(machine):
    program = seccomp.compile_filter(RULES, machine)
    own, write = syscalls.ARCHITECTURES[machine], syscalls.number("write", machine)
    others = {AUDIT_ARCH_I386, AUDIT_ARCH_ARM, *syscalls.ARCHITECTURES.values()} - {own}
    assert not any(allows(program, architecture, write) for architecture in others)
    assert not allows(program, own, write | X32_BIT)


@pytest.mark.parametrize("machine", MACHINES)
@pytest.mark.parametrize(
    ("name", "arguments", "expected"),
    [
        ("prlimit64", (0, 9, 0, 0x1000), True),
        ("prlimit64", (0, 9, 0x1000), False),
        ("prlimit64", (0, 9, 1 << 32), False),
        ("prlimit64", (1, 9, 0, 0x1000), False),
        ("openat", (0, 0, 0o2000000), True),
        ("openat", (0, 0, 0o1101), True),
        ("openat", (0, 0, 0o1000), False),
        ("openat", (0, 0, 0o1003), False),
        ("ioctl", (1, 0x5451), True),
        ("ioctl", (1, 0x5412), False),
        ("mmap", (0, 0, 0, 0x22), True),
        ("mmap", (0, 0, 0, 0x01), True),
        ("mmap", (0, 0, 0, 0x21), False),
        ("mmap", (0, 0, 0, 0x23), False),
        ("futex", (0, 129), True),
        ("futex", (0, 1), False),
    ],
)
def test_arguments_are_checked(machine, name, arguments, expected):
    program, architecture = seccomp.compile_filter(RULES, machine), syscalls.ARCHITECTURES[machine]
    assert allows(program, architecture, syscalls.number(name, machine), *arguments) == expected


@pytest.mark.parametrize(
    ("machine", "header"),
    [("x86_64", "x86_64-linux-gnu/asm/unistd_64.h"), ("aarch64", "asm-generic/unistd.h")],
)
def test_the_numbers_are_those_of_the_kernels_headers(machine, header):
    path = Path("/usr/include", header)
    if machine == "x86_64" and platform.machine() != machine:
        pytest.skip("only x86-64 hosts have its header")
    need(path.exists(), "linux-libc-dev")
    text = path.read_text().replace("__NR3264_fstatat", "__NR_newfstatat")
    true = {name: int(n) for name, n in re.findall(r"#define __NR(?:3264)?_(\w+)\s+(\d+)", text)}
    ours = {name: syscalls.number(name, machine) for name in syscalls.NUMBERS}
    assert {name: n for name, n in ours.items() if n is not None}.items() <= true.items()
