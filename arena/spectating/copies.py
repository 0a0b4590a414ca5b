"""Answers that the web processes of one machine keep for each other, for a few seconds."""

import gzip
import hashlib
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from django.core.cache import caches

from arena import locks

# An answer is made this often at most, after a few that may come at once. So a script that changes
# something and looks again gets no old answer, unless many others are asking too.
_EVERY_SECONDS = 3
_AT_ONCE = 5
# While one process makes the next copy, the others give out the last, up to this age.
_OLDEST_SECONDS = 10
_CACHE = "spectators"


@dataclass(frozen=True)
class Copy:
    stamp: str
    """What it was made under. It is never given to someone who asks with another."""
    content_type: str
    gzipped: bytes
    etag: str
    next_at: float = 0

    @classmethod
    def of(cls, stamp: str, content_type: str, content: bytes) -> "Copy":
        etag = f'W/"{hashlib.sha256(content).hexdigest()[:32]}"'
        return cls(stamp, content_type, gzip.compress(content, 4), etag)


def recent(key: str, stamp: str, make: Callable[[], Copy]) -> Copy:
    """Only one process at a time calls `make` for a key."""
    seen = _read(key)
    usable = seen if seen and seen.stamp == stamp else None
    if usable and time.time() < usable.next_at:
        return usable
    with locks.turn(key, wait=usable is None) as is_ours:
        if usable and not is_ours:
            return usable
        last = _read(key)
        if last and last != seen and last.stamp == stamp:
            return last
        earliest = time.time() - (_AT_ONCE - 1) * _EVERY_SECONDS
        due = min(time.time(), max(earliest, last.next_at if last else 0))
        made = replace(make(), next_at=due + _EVERY_SECONDS)
        if made.stamp == stamp:
            # A full disk makes the site slower, and no worse.
            with suppress(OSError):
                caches[_CACHE].set(key, made, _OLDEST_SECONDS)
        return made


def forget_all() -> None:
    with suppress(OSError):
        caches[_CACHE].clear()


def _read(key: str) -> Copy | None:
    try:
        found: Copy | None = caches[_CACHE].get(key)
    except (OSError, EOFError, zlib.error):
        return None
    return found
