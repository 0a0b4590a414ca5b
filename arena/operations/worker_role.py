"""A PostgreSQL role for workers, which run strangers' code. What is not listed here is closed."""

import logging
from collections import defaultdict
from typing import Any, NamedTuple

from django.conf import settings
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from arena.matches.models import Log, Match, Pool, Replay, Result, Seat, Worker
from arena.operations.models import GameDefaults
from arena.play.models import HandGame
from arena.reviews.models import Review
from arena.submissions.models import Bot, Cut, LargeFile, Source, Version

_ALL, _READ = "*", {"SELECT": "*"}
# For each table, the fields that each privilege covers.
_ALLOWED: dict[type[Model], dict[str, str]] = {
    Match: {
        "SELECT": _ALL,
        "UPDATE": "status priority attempt worker held_until started_at finished_at seconds "
        "games games_planned failures error cancelled why_cancelled",
        "DELETE": _ALL,
    },
    Seat: {
        "SELECT": _ALL,
        "UPDATE": "wins mean_score mean_rank faults cpu_seconds",
        "DELETE": _ALL,
    },
    Result: {"SELECT": _ALL, "INSERT": _ALL},
    Replay: {"SELECT": _ALL, "INSERT": _ALL},
    Log: {"SELECT": "id", "INSERT": _ALL},
    Pool: _READ,
    Worker: {"SELECT": _ALL, "INSERT": _ALL, "UPDATE": _ALL, "DELETE": _ALL},
    Bot: {"SELECT": _ALL, "UPDATE": "playing"},
    Version: {"SELECT": _ALL, "UPDATE": "status message cpu_per_game"},
    Source: _READ,
    LargeFile: _READ,
    Cut: _READ,
    HandGame: {"SELECT": _ALL, "UPDATE": "shuffles actions faults bots match"},
    Review: {"SELECT": _ALL, "UPDATE": "result"},
    Review.matches.through: _READ,
    GameDefaults: _READ,
    MigrationRecorder.Migration: _READ,
}

# On the site's tables, however it came by them: also through PUBLIC, or another role.
_HELD = """
    WITH tables AS (
        SELECT oid, relname FROM pg_class WHERE relkind = 'r' AND (relnamespace, relowner) = (
            SELECT relnamespace, relowner FROM pg_class WHERE oid = 'django_migrations'::regclass
        )
    )
    SELECT relname, privilege, attname
    FROM tables JOIN pg_attribute ON attrelid = tables.oid AND attnum > 0 AND NOT attisdropped,
        unnest(ARRAY['SELECT', 'INSERT', 'UPDATE', 'REFERENCES']) AS privilege
    WHERE has_column_privilege(%(role)s, tables.oid, attnum, privilege)
    UNION ALL
    SELECT relname, privilege, ''
    FROM tables, unnest(ARRAY['DELETE', 'TRUNCATE', 'TRIGGER']) AS privilege
    WHERE has_table_privilege(%(role)s, tables.oid, privilege)
"""
_HAS_POWERS = """
    SELECT rolsuper OR rolcreaterole OR rolreplication
        OR EXISTS (SELECT FROM pg_auth_members WHERE member = pg_roles.oid)
    FROM pg_roles WHERE rolname = %(role)s
"""
# It could plant a function there, which the site's own queries would then run with their rights.
_MAY_CREATE = """
    SELECT has_schema_privilege(%(role)s, current_schema(), 'CREATE')
        OR has_database_privilege(%(role)s, current_database(), 'CREATE')
"""
_log = logging.getLogger(__name__)


class _Right(NamedTuple):
    table: str
    privilege: str
    column: str
    """Empty for a privilege that covers whole rows."""


def name() -> str:
    """Roles belong to the whole server, so each database has its own."""
    return str(_ask("SELECT (left(current_database(), 40) || '_match_worker')::name")[0][0])


def is_in_use() -> bool:
    """By this process."""
    return connection.vendor == "postgresql" and _ask("SELECT current_user")[0][0] == name()


def exists() -> bool:
    return bool(_ask("SELECT 1 FROM pg_roles WHERE rolname = %(role)s", role=name()))


def set_password(password: str) -> None:
    """Makes the role if need be."""
    role = name()
    # Hashed here, so that it cannot reach the server's log.
    hashed = connection.connection.pgconn.encrypt_password(password.encode(), role.encode())
    verb = "ALTER" if exists() else "CREATE"
    _ask(f"{verb} ROLE {_quoted(role)} LOGIN PASSWORD %(hashed)s", hashed=hashed.decode())


def keep_up() -> None:
    """After each migration and restore. The caller holds the schema's lock."""
    if connection.vendor != "postgresql":
        return
    if settings.ARENA_WORKER_PASSWORD:
        set_password(settings.ARENA_WORKER_PASSWORD)
    if exists():
        _grant()
        if why := why_unsafe():
            _log.error("%s", why)


def has_its_rights() -> bool:
    return _held() >= _allowed()


def why_unsafe() -> str:
    """What the role can do beyond the list, and the site cannot take from it. Empty if nothing."""
    role = name()
    if _ask(_HAS_POWERS, role=role)[0][0]:
        return f"The role {role} must be a member of no other, and have no attribute but LOGIN."
    if _ask(_MAY_CREATE, role=role)[0][0]:
        return (
            f"The role {role} may create objects. As the database's administrator, revoke CREATE "
            "on the database and on its schema, from that role and from PUBLIC."
        )
    if tables := sorted({right.table for right in _held() - _allowed()}):
        return f"The role {role} has too many rights on {tables[0]}. Revoke those of PUBLIC."
    return ""


@transaction.atomic
def _grant() -> None:
    role, held, allowed = name(), _held(), _allowed()
    if held == allowed and not _ask(_MAY_CREATE, role=role)[0][0]:
        return
    database, schema = map(_quoted, _ask("SELECT current_database(), current_schema()")[0])
    _ask(f"GRANT CONNECT ON DATABASE {database} TO {_quoted(role)}")
    _ask(f"GRANT USAGE ON SCHEMA {schema} TO {_quoted(role)}")
    # Everyone has it up to PostgreSQL 14. The site keeps its own.
    _ask(f"GRANT CREATE ON SCHEMA {schema} TO CURRENT_USER")
    _ask(f"REVOKE CREATE ON SCHEMA {schema} FROM PUBLIC, {_quoted(role)}")
    for table in {right.table for right in held}:
        _ask(f"REVOKE ALL ON {_quoted(table)} FROM {_quoted(role)}")
    columns = defaultdict(list)
    for table, privilege, column in allowed:
        columns[table, privilege].append(column)
    for (table, privilege), names in columns.items():
        listed = f"({', '.join(map(_quoted, names))})" if any(names) else ""
        _ask(f"GRANT {privilege} {listed} ON {_quoted(table)} TO {_quoted(role)}")


def _allowed() -> set[_Right]:
    rights = set()
    for model, privileges in _ALLOWED.items():
        table = model._meta.db_table
        for privilege, fields in privileges.items():
            rights |= {
                _Right(table, privilege, "" if privilege == "DELETE" else str(field.column))
                for field in model._meta.concrete_fields
                if fields == _ALL or field.name in fields.split()
            }
    return rights


def _held() -> set[_Right]:
    return {_Right(*row) for row in _ask(_HELD, role=name())}


def _quoted(identifier: str) -> str:
    return '"' + identifier.replace('"', '""') + '"'


def _ask(statement: str, **values: str) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(statement, values or None)
        return cursor.fetchall() if cursor.description else []
