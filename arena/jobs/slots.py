"""What the processes of one worker share. Made before they are forked."""

import fcntl
import mmap
from collections.abc import Iterator
from contextlib import contextmanager

from sandbox.kernel import libc

_MFD_CLOEXEC = 1


class Slots:
    """Limits how many processes play at once. A lock goes with its process, however that ends."""

    def __init__(self) -> None:
        # Pythons built for an old glibc, as conda's are, have no os.memfd_create.
        self._file = libc.call("memfd_create", b"slots", _MFD_CLOEXEC)

    @contextmanager
    def holding(self, slot: int) -> Iterator[bool]:
        """Yields False if another process has it."""
        taken = self.take(slot)
        try:
            yield taken
        finally:
            if taken:
                fcntl.lockf(self._file, fcntl.LOCK_UN, 1, slot)

    def take(self, slot: int) -> bool:
        """For as long as this process lives. True also if it has it already."""
        try:
            fcntl.lockf(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, slot)
        except (BlockingIOError, PermissionError):
            return False
        return True


class SharedFlag:
    def __init__(self) -> None:
        self._byte = mmap.mmap(-1, 1)

    def set(self) -> None:
        self._byte[0] = 1

    def is_set(self) -> bool:
        return self._byte[0] == 1
