"""What a backup holds."""

from datetime import datetime

import msgspec
from django.apps.registry import Apps
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

FORMAT = 1
MANIFEST = "manifest.json"
# Signs of life, cached counts and answers to forms mean nothing on another day.
_TRANSIENT = {"arena_cache", "matches_worker", "operations_scheduler", "operations_sentform"}
# These are made again from the rest.
_TRANSIENT |= {"finals_archivepart", "fairplay_phrases"}


class TableSummary(msgspec.Struct):
    columns: list[str]
    rows: int


class Manifest(msgspec.Struct):
    format: int
    created_at: datetime
    migrations: list[tuple[str, str]]
    tables: dict[str, TableSummary]
    secret_key: str | None
    """Only if the site generated it. One from the environment is the operator's to keep."""

    @property
    def rows(self) -> int:
        return sum(table.rows for table in self.tables.values())


def member(table: str) -> str:
    return f"tables/{table}.jsonl"


def models_at(loader: MigrationLoader, migrations: list[tuple[str, str]]) -> dict[str, type[Model]]:
    """The models as those migrations leave them, by table."""
    apps: Apps = loader.project_state(migrations).apps
    return {
        model._meta.db_table: model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy and model._meta.db_table not in _TRANSIENT
    }
