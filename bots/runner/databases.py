"""Lets sqlite3 read the bot's own databases, from copies in memory.

SQLite locks a file even to read it. The sandbox allows no locks, which bots could signal with.
"""

import contextlib
import functools
import os
import sys
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from bots.runner.own_code import OwnCode

# The header's bytes that ask for a write-ahead log, which a database in memory cannot have.
_JOURNAL_KIND, _ROLLBACK = slice(18, 20), b"\1\1"


def file_named(database: Any) -> str | None:
    """The file that an argument of `sqlite3.connect` means, if it means one."""
    name = os.fsdecode(database)
    if name.startswith("file:"):
        address = urlsplit(name)
        name = "" if "mode=memory" in address.query else unquote(address.path)
        if name[2:3] == ":":  # As in /C:/Users.
            name = name[1:]
    return None if name in ("", ":memory:") else name


def is_lockless(database: Any) -> bool:
    return "immutable=" in str(database) or "nolock=" in str(database)


def read_from_memory(own: OwnCode) -> None:
    try:
        import _sqlite3
    except ImportError:  # Python can be built without it.
        return
    usual = _sqlite3.connect

    @functools.wraps(usual)
    def connect(database: Any, *arguments: Any, **options: Any) -> Any:
        if (file := file_named(database)) is None:
            return usual(database, *arguments, **options)
        if is_lockless(database):
            with contextlib.suppress(_sqlite3.OperationalError):
                return usual(database, *arguments, **options)
        elif own.would_survive(_sqlite3.OperationalError):
            print(f"Note: the bot would catch an error from {file}, so it is not opened for it.")
            print("Take sqlite3.connect out of its `try` to read that database.")
            return usual(database, *arguments, **options)
        try:
            data = bytearray(Path(file).read_bytes())
        except OSError as error:
            raise _sqlite3.OperationalError("unable to open database file") from error
        if (log := Path(f"{file}-wal")).exists() and log.stat().st_size:
            raise _sqlite3.OperationalError(f"some of the database is still in {log}")
        connection = usual(":memory:", *arguments, **options)
        if data:
            data[_JOURNAL_KIND] = _ROLLBACK
            connection.deserialize(data)
        connection.execute("PRAGMA temp_store = MEMORY")
        connection.execute("PRAGMA query_only = ON")
        return connection

    for name in {"_sqlite3", "sqlite3", "sqlite3.dbapi2"} & sys.modules.keys():
        vars(sys.modules[name])["connect"] = connect
