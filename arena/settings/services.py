"""The database, caches and broker: in the data folder, unless a URL says otherwise."""

from pathlib import Path
from typing import Any

import dj_database_url

from arena.environment import BadSetting, Environment

CACHES = {
    # Shared by all processes, for limits that must be exact. Each write takes the database's lock.
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "arena_cache",
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    },
    "local": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 5_000},
    },
}


def database(env: Environment, data: Path) -> dict[str, Any]:
    config: dict[str, Any] = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": data / "arena.sqlite3",
    }
    if env.url("DATABASE_URL", ["postgres", "postgresql", "sqlite"]):
        try:
            config = dict(dj_database_url.parse(env.text("DATABASE_URL")))
        except ValueError:
            raise BadSetting("DATABASE_URL is not a valid database URL.") from None
        if config["NAME"] in ("", ":memory:"):
            raise BadSetting("DATABASE_URL must name a database.")
    if "sqlite" in config["ENGINE"]:
        defaults: dict[str, Any] = {
            # A deferred transaction that later writes fails at once instead of waiting its turn.
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA journal_size_limit=67108864",
        }
    else:
        defaults = {
            "connect_timeout": 10,
            # A process frozen inside a transaction must not keep its locks for ever.
            "options": "-c idle_in_transaction_session_timeout=60000",
        }
    return config | {
        "OPTIONS": defaults | config.get("OPTIONS", {}),
        "CONN_MAX_AGE": 600,
        "CONN_HEALTH_CHECKS": True,
    }


def broker(env: Environment, data: Path) -> dict[str, Any]:
    """Celery's settings for the broker."""
    if env.url("CELERY_BROKER_URL", ["redis", "rediss", "redis+socket"]):
        return {
            "broker_url": env.text("CELERY_BROKER_URL"),
            "broker_transport_options": {"socket_timeout": 5, "socket_connect_timeout": 2},
        }
    return {
        "broker_url": "filesystem://localhost",  # kombu warns without a host, and uses none
        "broker_transport": "arena.matches.folder_broker:Transport",
        "broker_transport_options": {
            "data_folder_in": str(data / "broker"),
            "data_folder_out": str(data / "broker"),
            "polling_interval": 0.05,
        },
    }
