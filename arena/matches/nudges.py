"""Tells workers, through the broker, that there may be something to play.

A nudge names no match. If it is lost the sweep sends another, and a second one finds nothing to do.
"""

import logging
import time
from functools import cache, partial

from celery import Celery
from django.conf import settings
from django.db import transaction

URGENT_QUEUE, MATCH_QUEUE = "urgent", "matches"
PLAY_TASK = "arena.play"

_QUIET_SECONDS = 5
_log = logging.getLogger(__name__)
_quiet_until = 0.0


@cache
def celery_app() -> Celery:
    app = Celery("arena", fixups=[])
    app.conf.update(
        settings.ARENA_BROKER,
        task_default_queue=MATCH_QUEUE,
        task_ignore_result=True,
        task_publish_retry=False,
    )
    return app


def send(*, urgent: bool, hops: int = 0) -> None:
    """Sends once the transaction commits. Never raises: the work is safe in the database.

    Up to `hops` workers that cannot use it pass it on.
    """
    transaction.on_commit(partial(_publish, urgent, hops))


def _publish(urgent: bool, hops: int) -> None:
    global _quiet_until
    if time.monotonic() < _quiet_until:
        return
    app = celery_app()
    try:
        with app.producer_pool.acquire(block=True) as producer:
            producer.connection.ensure_connection(max_retries=0)
            queue = URGENT_QUEUE if urgent else MATCH_QUEUE
            # In a header, which a worker of an earlier release ignores.
            headers = {"hops": hops}
            app.send_task(PLAY_TASK, [urgent], queue=queue, producer=producer, headers=headers)
    except Exception as error:
        # Uploads must not each wait for a dead broker.
        _quiet_until = time.monotonic() + _QUIET_SECONDS
        _log.warning("The broker took no message: %s", error)
