"""Writing a backup, while the site goes on."""

import os
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate
from pathlib import Path
from typing import Any

import msgspec
from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import BinaryField, Model, QuerySet
from django.db.models.functions import Length
from django.utils import timezone

from arena.errors import Refused
from arena.operations.backup.manifest import (
    FORMAT,
    MANIFEST,
    Manifest,
    TableSummary,
    member,
    models_at,
)

_BATCH_ROWS, _BATCH_BYTES = 100, 2**21


def back_up(path: Path) -> Manifest:
    """The file appears only when it is complete, and only its owner can read it."""
    if path.is_dir() or not path.parent.is_dir():
        raise Refused(f"{path} must name a file in a folder that exists.")
    if path.exists() and not _is_backup(path):
        raise Refused(f"{path} exists and is not a backup, so it is left alone.")
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=".backup-")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive, _snapshot():
                manifest = _write(archive)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    return manifest


def _is_backup(path: Path) -> bool:
    """An empty file counts too: `mktemp` makes one."""
    if not zipfile.is_zipfile(path):
        return path.is_file() and path.stat().st_size == 0
    with zipfile.ZipFile(path) as archive:
        return member("matches_match") in archive.namelist()


@contextmanager
def _snapshot() -> Iterator[None]:
    """One moment's view of all tables. Django's own transactions would block SQLite's writers."""
    sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" if sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _write(archive: zipfile.ZipFile) -> Manifest:
    loader = MigrationLoader(connection)
    migrations = sorted(key for key in loader.applied_migrations if key in loader.graph.nodes)
    if not migrations:
        raise Refused("There is no site here to back up. Check ARENA_DATA and DATABASE_URL.")
    tables = {
        name: _write_table(archive, model) for name, model in models_at(loader, migrations).items()
    }
    key_file = settings.ARENA_DATA / "secret_key"
    generated = key_file.exists() and key_file.read_text().strip() == settings.SECRET_KEY
    manifest = Manifest(
        FORMAT, timezone.now(), migrations, tables, settings.SECRET_KEY if generated else None
    )
    archive.writestr(MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
    return manifest


def _write_table(archive: zipfile.ZipFile, model: type[Model]) -> TableSummary:
    table = TableSummary([field.attname for field in model._meta.concrete_fields], rows=0)
    with archive.open(member(model._meta.db_table), "w", force_zip64=True) as lines:
        for row in _rows(model, table.columns):
            lines.write(msgspec.json.encode(row) + b"\n")
            table.rows += 1
    return table


def _rows(model: type[Model], columns: list[str]) -> Iterator[tuple[Any, ...]]:
    rest = rows = model._base_manager.order_by("pk")
    key = columns.index(model._meta.pk.attname)
    while batch := list(rest.values_list(*columns)[: _batch_length(rest)]):
        yield from batch
        rest = rows.filter(pk__gt=batch[-1][key])


def _batch_length(rows: QuerySet[Model]) -> int:
    """As many as fit in a little memory, or else one: a row may hold an upload of megabytes."""
    fields = rows.model._meta.concrete_fields
    lengths = [Length(field.attname) for field in fields if isinstance(field, BinaryField)]
    if not lengths:
        return _BATCH_ROWS
    sizes = (sum(filter(None, row)) for row in rows.values_list(*lengths)[:_BATCH_ROWS])
    return max(1, sum(total <= _BATCH_BYTES for total in accumulate(sizes)))
