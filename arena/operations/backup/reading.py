"""Restoring a backup."""

import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
from django.conf import settings
from django.core.exceptions import FieldDoesNotExist, ValidationError
from django.core.management.color import no_style
from django.db import IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import DateField, Field, Model
from django.utils import timezone

from arena.accounts.models import User
from arena.accounts.users import HOUSE
from arena.errors import Refused
from arena.matches.workers import live_workers
from arena.operations import schema
from arena.operations.backup.manifest import (
    FORMAT,
    MANIFEST,
    Manifest,
    TableSummary,
    member,
    models_at,
)
from arena.operations.backup.writing import back_up
from arena.operations.heartbeats import live_schedulers

_BATCH_BYTES = 2**20
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, msgspec.DecodeError)


def restore(path: Path, *, replace: bool = False) -> tuple[Manifest, Path | None]:
    """Returns the manifest, and where the site that was replaced has been saved."""
    try:
        archive = zipfile.ZipFile(path)
        manifest = _checked_manifest(archive)
    except _DAMAGE as error:
        raise Refused(f"{path} is not a whole backup: {error}. Nothing was changed.") from None
    with archive, schema.exclusively():
        saved = _make_room(replace)
        executor = MigrationExecutor(connection)
        executor.migrate(_latest(executor.loader, manifest.migrations))
        try:
            _load(archive, manifest, models_at(executor.loader, manifest.migrations))
        except (*_DAMAGE, FieldDoesNotExist, ValidationError, IntegrityError) as error:
            kept = f" The site that was here is saved in {saved}." if saved else ""
            raise Refused(f"The rows of {path} do not fit together: {error}.{kept}") from None
    if manifest.secret_key:
        key_file = settings.ARENA_DATA / "secret_key"
        key_file.touch(mode=0o600)
        key_file.write_text(manifest.secret_key)
    schema.prepare()
    return manifest, saved


def _checked_manifest(archive: zipfile.ZipFile) -> Manifest:
    if MANIFEST not in archive.namelist():
        raise ValueError(f"it has no {MANIFEST}")
    stated = msgspec.json.decode(archive.read(MANIFEST), type=dict[str, Any])
    later = Refused("This backup is from a later version of Bot Arena. Upgrade, then restore it.")
    if isinstance(stated.get("format"), int) and stated["format"] > FORMAT:
        raise later
    manifest = msgspec.convert(stated, Manifest)
    if not set(manifest.migrations) <= MigrationLoader(None).graph.nodes.keys():
        raise later
    for name, table in manifest.tables.items():
        # Reading to the end also tests the checksum.
        with archive.open(member(name)) as lines:
            if sum(1 for _ in lines) != table.rows:
                raise ValueError(f"rows of {name} are missing")
    return manifest


def _latest(loader: MigrationLoader, applied: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """The last applied migration of each app."""
    superseded = {
        parent.key
        for key in applied
        for parent in loader.graph.node_map[key].parents
        if parent.key[0] == key[0]
    }
    return [key for key in applied if key not in superseded]


def _make_room(replace: bool) -> Path | None:
    present = set(connection.introspection.table_names())
    if {"matches_worker", "operations_scheduler"} <= present and (
        live_workers().exists() or live_schedulers().exists()
    ):
        raise Refused("This site is running. Stop it, then restore.")
    saved = None
    if User._meta.db_table in present and User.objects.exclude(username=HOUSE).exists():
        if not replace:
            raise Refused("This site has accounts. Add --replace to save it aside and replace it.")
        saved = settings.ARENA_DATA / f"replaced-{timezone.now():%Y%m%d-%H%M%S}.zip"
        back_up(saved)
    ours = {*connection.introspection.django_table_names(), "django_migrations"}
    with connection.schema_editor() as editor:
        for table in sorted(present & ours):
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})
    return saved


@transaction.atomic
def _load(archive: zipfile.ZipFile, manifest: Manifest, models: dict[str, type[Model]]) -> None:
    # Both databases check foreign keys at the commit, so the tables may come in any order.
    for name, table in manifest.tables.items():
        for batch in _batches(archive, table, models[name]):
            models[name]._base_manager.bulk_create(batch)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)


def _batches(
    archive: zipfile.ZipFile, table: TableSummary, model: type[Model]
) -> Iterator[list[Model]]:
    by_column: dict[str, Field[Any, Any]] = {f.attname: f for f in model._meta.concrete_fields}
    fields = [by_column[column] for column in table.columns]
    for field in fields:
        if isinstance(field, DateField):
            # These are throwaway copies of the models, and stored times must stay as they are.
            field.auto_now = field.auto_now_add = False
    with archive.open(member(model._meta.db_table)) as file:
        while lines := file.readlines(_BATCH_BYTES):
            yield [_instance(model, fields, msgspec.json.decode(line)) for line in lines]


def _instance(model: type[Model], fields: list[Field[Any, Any]], row: list[Any]) -> Model:
    values = zip(fields, row, strict=True)
    return model(**{field.attname: field.to_python(value) for field, value in values})
