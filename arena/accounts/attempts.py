"""The cache in which allauth counts attempts to sign in, sign up and reset a password."""

import random
import time
from datetime import timedelta
from typing import Any

from django.core.cache.backends.base import DEFAULT_TIMEOUT
from django.core.cache.backends.db import DatabaseCache
from django.db import connection
from django.utils import timezone

# Django's own `add` lets two callers take one expired row, and hides a database's errors.
_TAKE_LOCK = """
    INSERT INTO arena_cache (cache_key, value, expires) VALUES (%s, '', %s)
    ON CONFLICT (cache_key) DO UPDATE SET expires = excluded.expires WHERE arena_cache.expires <= %s
"""


class WaitingCache(DatabaseCache):
    """Makes people wait their turn at a count.

    allauth locks a count by adding a key, and refuses whoever cannot do so within a second. A class
    shares its address's counts. The wait ends, since even a dead process's lock expires.
    """

    def add(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> bool:
        if not key.endswith(":lock"):
            return super().add(key, value, timeout, version)
        # Looking first keeps those who wait away from SQLite's one writer.
        while self.has_key(key, version) or not _take(self.make_key(key, version), timeout):
            time.sleep(random.uniform(0.01, 0.1))
        return True


def _take(lock: str, seconds: float) -> bool:
    now = timezone.now()
    times = map(connection.ops.adapt_datetimefield_value, [now + timedelta(seconds=seconds), now])
    with connection.cursor() as cursor:
        cursor.execute(_TAKE_LOCK, [lock, *times])
        return bool(cursor.rowcount)
