"""The database, caches and broker: in the data folder, unless a URL says otherwise."""

import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, parse_qsl

import dj_database_url

from arena.environment import BadSetting, Environment


def caches(data: Path) -> dict[str, dict[str, Any]]:
    return {
        # Shared by all processes, for limits that must be exact. A write takes the database's lock.
        "default": {
            "BACKEND": "arena.accounts.attempts.WaitingCache",
            "LOCATION": "arena_cache",
            "OPTIONS": {"MAX_ENTRIES": 50_000},
        },
        "local": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 5_000},
        },
        # Shared by the processes of one machine, and no write waits for the database.
        "spectators": {
            "BACKEND": "django.core.cache.backends.filebased.FileBasedCache",
            "LOCATION": data / "cache",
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
        # A cursor on the server would outlive its connection behind a pool.
        config |= {"ENGINE": "arena.settings.postgres", "DISABLE_SERVER_SIDE_CURSORS": True}
        defaults = {
            "connect_timeout": 10,
            # Otherwise the kernel waits up to two hours for a server that has vanished.
            "keepalives_idle": 20,
            "keepalives_interval": 5,
            "tcp_user_timeout": 30_000,
        }
    return config | {
        "OPTIONS": defaults | config.get("OPTIONS", {}),
        "CONN_MAX_AGE": 600,
        "CONN_HEALTH_CHECKS": True,
    }


def broker(env: Environment, data: Path) -> dict[str, Any]:
    """Celery's settings for the broker."""
    if url := env.url("CELERY_BROKER_URL", ["redis", "rediss", "redis+socket"]):
        _check_redis(url)
        return {
            "broker_url": env.text("CELERY_BROKER_URL"),
            # kombu would accept any certificate. The address's own ssl_ options replace this.
            "broker_use_ssl": url.scheme == "rediss" and {"ssl_cert_reqs": "required"},
            "broker_transport_options": {"socket_timeout": 5, "socket_connect_timeout": 2},
        }
    return {
        "broker_url": "filesystem://localhost",  # kombu warns without a host, and uses none
        "broker_transport": "arena.matches.folder_broker:Transport",
        "broker_transport_options": {
            "data_folder_in": str(data / "broker"),
            "data_folder_out": str(data / "broker"),
            "polling_interval": 0.02,
        },
    }


def _check_redis(url: SplitResult) -> None:
    """Otherwise these mistakes show only as a worker that never connects."""
    if url.scheme != "redis+socket" and not re.fullmatch(r"/*\d*", url.path):
        raise BadSetting("CELERY_BROKER_URL must end with a database's number, like /0")
    options = dict(parse_qsl(url.query))
    checking = options.get("ssl_cert_reqs", "required")
    if not re.fullmatch("required|optional|none|CERT_(REQUIRED|OPTIONAL|NONE)", checking):
        raise BadSetting("CELERY_BROKER_URL: ssl_cert_reqs must be required or none.")
    for name in ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile"):
        if name in options and not os.access(options[name], os.R_OK):
            raise BadSetting(f"CELERY_BROKER_URL: cannot read {options[name]}, its {name}.")
