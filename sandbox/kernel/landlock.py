"""Landlock: a process gives up all access to files but what it names."""

import os
import struct
from collections.abc import Iterable
from pathlib import Path

from sandbox.kernel import libc

WRITE_FILE, READ_FILE, LIST_FOLDER = 1 << 1, 1 << 2, 1 << 3

_ASK_VERSION = 1
_PATH_BENEATH = 1
# How many rights over files each version knows. It denies only those that it is told to handle.
_RIGHTS = {1: 13, 2: 14, 3: 15, 4: 15, 5: 16}


def version() -> int:
    """The kernel's ABI version, or 0 if it has no Landlock."""
    try:
        return libc.call("landlock_create_ruleset", 0, 0, _ASK_VERSION)
    except OSError:
        return 0


def reading(path: Path) -> int:
    return READ_FILE | LIST_FOLDER if path.is_dir() else READ_FILE


def ruleset(grants: Iterable[tuple[Path, int]]) -> int:
    """A descriptor for rules that give these rights beneath these paths, and no others."""
    handled = (1 << _RIGHTS[min(version(), max(_RIGHTS))]) - 1
    rules = libc.call("landlock_create_ruleset", struct.pack("=Q", handled), 8, 0)
    for path, rights in grants:
        target = os.open(path, os.O_PATH)
        try:
            libc.call("landlock_add_rule", rules, _PATH_BENEATH, struct.pack("=Qi", rights, target))
        finally:
            os.close(target)
    return rules


def restrict(rules: int) -> None:
    """Bind this thread for good, and close the descriptor. Each ruleset narrows the last."""
    libc.call("landlock_restrict_self", rules, 0)
    os.close(rules)
