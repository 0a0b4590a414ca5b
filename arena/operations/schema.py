"""Bringing the database up to date before anything uses it."""

import fcntl
import logging
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, ProgrammingError, connection
from django.db.migrations.executor import MigrationExecutor

from arena.environment import BadSetting
from arena.ladders.open import ensure_open_ladders
from arena.operations import worker_role
from arena.operations.defaults import are_defaults_kept, keep_defaults

_ADVISORY_LOCK = 0x6172656E61
_log = logging.getLogger(__name__)


def prepare(*, patience: float = 0, as_worker: bool = False) -> None:
    """Migrates, and opens a ladder for each installed game. Several parts may call it at once."""
    connect(patience)
    if worker_role.is_in_use():
        if not as_worker:
            raise BadSetting(
                "DATABASE_URL names the workers' role, which only `arena worker` uses."
            )
        return _wait_until_prepared(patience)
    with exclusively():
        executor = MigrationExecutor(connection)
        _refuse_a_later_schema(executor)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            _log.info("Migrating the database")
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        keep_defaults()
        ensure_open_ladders()
        worker_role.keep_up()


def _wait_until_prepared(patience: float) -> None:
    """By another part, since the workers' role may not do it."""
    give_up = time.monotonic() + patience
    while not _is_prepared():
        if time.monotonic() >= give_up:
            raise BadSetting(
                "The database is not ready for this version, and the workers' role may not change "
                "it. Start this version's `arena web` or `arena beat` first."
            )
        time.sleep(0.5)


def _is_prepared() -> bool:
    try:
        executor = MigrationExecutor(connection)
        _refuse_a_later_schema(executor)
        is_migrated = not executor.migration_plan(executor.loader.graph.leaf_nodes())
        return is_migrated and worker_role.has_its_rights() and are_defaults_kept()
    except ProgrammingError:
        return False  # It may not even read the tables yet.


def connect(patience: float = 0) -> None:
    give_up = time.monotonic() + patience
    while True:
        try:
            connection.ensure_connection()
            return
        except DatabaseError as error:
            if time.monotonic() >= give_up:
                raise _unusable("opened", error) from None
            time.sleep(1)


@contextmanager
def exclusively() -> Iterator[None]:
    """Keeps other processes from changing the schema meanwhile."""
    try:
        with _file_lock() if connection.vendor == "sqlite" else _advisory_lock():
            yield
    except DatabaseError as error:
        raise _unusable("set up", error) from None


@contextmanager
def _file_lock() -> Iterator[None]:
    with (settings.ARENA_DATA / "schema.lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


@contextmanager
def _advisory_lock() -> Iterator[None]:
    """Held by a transaction on a second connection: behind a pool, a session is nobody's own."""
    with closing(connection.copy()) as holder, holder.cursor() as cursor:
        while True:
            cursor.execute("BEGIN")
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [_ADVISORY_LOCK])
            if cursor.fetchone()[0]:
                break
            # Parts that waited inside a transaction could use up the pool.
            cursor.execute("ROLLBACK")
            time.sleep(0.2)
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _unusable(action: str, error: DatabaseError) -> BadSetting:
    cause = str(error).strip().partition("\n")[0]
    name = "ARENA_DATA" if connection.vendor == "sqlite" else "DATABASE_URL"
    return BadSetting(f"{name}: the database cannot be {action}: {cause}")


def _refuse_a_later_schema(executor: MigrationExecutor) -> None:
    loader = executor.loader
    for app, name in loader.applied_migrations.keys() - loader.disk_migrations.keys():
        if f"arena.{app}" in settings.INSTALLED_APPS:
            raise BadSetting(
                f"The database is from a later version of Bot Arena (migration {app}.{name})."
            )
