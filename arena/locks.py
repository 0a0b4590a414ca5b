"""Keeping the threads and processes of one machine from doing the same work at once."""

import fcntl
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.conf import settings

_FILES = 256


@contextmanager
def turn(key: str, wait: bool = True) -> Iterator[bool]:
    """Whether nobody else has the key. It only saves work, so if no lock can be had, all go on."""
    path = settings.ARENA_DATA / "locks" / str(zlib.crc32(key.encode()) % _FILES)
    with ExitStack() as held:
        is_ours = True
        try:
            path.parent.mkdir(exist_ok=True)
            file = held.enter_context(path.open("a"))
            fcntl.flock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        except OSError as error:
            is_ours = not isinstance(error, BlockingIOError)
        yield is_ours
