"""PostgreSQL, PgBouncer and Redis, each in a temporary folder and on a private socket."""

import os
import pwd
import secrets
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

import psycopg
import redis
from psycopg.conninfo import make_conninfo

from benchmarks.harness.processes import end_with_parent, family, limit_file_size
from benchmarks.harness.waiting import wait_for


def find_program(name: str) -> str | None:
    debian = [
        *Path("/usr/sbin").glob(name),
        *sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}")),
    ]
    return shutil.which(name) or (str(debian[-1]) if debian else None)


def _program(name: str) -> str:
    if not (path := find_program(name)):
        raise FileNotFoundError(f"{name} is needed. On Debian: apt install postgresql redis-server")
    return path


class _Server:
    _crash_signal = signal.SIGKILL

    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="arena-server-"))
        self._process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    @property
    def pid(self) -> int:
        assert self._process is not None
        return self._process.pid

    def start(self) -> None:
        raise NotImplementedError

    def stop(self) -> None:
        """As a crash does: no goodbye to clients, and no checkpoint."""
        if self._process:
            self._process.send_signal(self._crash_signal)
            self._process.wait()
            self._process = None

    def _ordinary_user(self) -> dict[str, Any]:
        """Options for starting a server that refuses to run as root."""
        if os.geteuid() != 0:
            return {}
        nobody = pwd.getpwnam("nobody")
        os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
        return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}

    def _launch(self, command: list[str], **options: Any) -> None:
        with (self.folder / "log").open("ab") as log:
            self._process = subprocess.Popen(
                command,
                stdout=log,
                stderr=log,
                cwd=self.folder,
                preexec_fn=end_with_parent,
                **options,
            )


class Postgres(_Server):
    _crash_signal = signal.SIGQUIT  # unlike SIGKILL, it takes the server's other processes along

    def __init__(self, *, durable: bool = False) -> None:
        super().__init__()
        self._settings = {"listen_addresses": "", "fsync": "on" if durable else "off"}
        self._user = self._ordinary_user()
        options = ["-D", "data", "-U", "arena", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"]
        subprocess.run(
            [_program("initdb"), *options],
            cwd=self.folder,
            check=True,
            capture_output=True,
            **self._user,
        )

    @property
    def url(self) -> str:
        return _socket_url(self.folder, "postgres")

    def configure(self, access: str, **settings: str) -> None:
        """Before it starts. `access` is a line for pg_hba.conf."""
        self._settings |= settings
        with (self.folder / "data" / "pg_hba.conf").open("a") as rules:
            print(access, file=rules)

    def start(self) -> None:
        options = ["-D", "data", "-k", str(self.folder), "-N", "300"]
        options += [f"--{name}={value}" for name, value in self._settings.items()]
        self._launch([_program("postgres"), *options], **self._user)
        wait_for(lambda: _database_answers(self.url), "PostgreSQL")

    def limit_file_size(self, size: str) -> None:
        if self._process and self._process.poll() is None:
            limit_file_size(family(self._process.pid), size, **self._user)


class PgBouncer(_Server):
    """In front of one database of a `Postgres`."""

    def __init__(self, database_url: str, mode: str) -> None:
        super().__init__()
        self.url = _socket_url(self.folder, "pooled")
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\npooled = {make_conninfo(database_url, port=5432)}\n"
            f"[pgbouncer]\npool_mode = {mode}\nauth_type = any\n"
            f"unix_socket_dir = {self.folder}\nlisten_port = 5432\n"
            # A client seldom gets the same connection twice, as under load.
            "server_round_robin = 1\n"
        )

    def start(self) -> None:
        self._launch([_program("pgbouncer"), "pgbouncer.ini"], **self._ordinary_user())
        wait_for(lambda: _database_answers(self.url), "PgBouncer")


def _socket_url(folder: Path, database: str) -> str:
    return f"postgres://arena@{quote(str(folder), safe='')}/{database}"


def _database_answers(url: str) -> bool:
    try:
        psycopg.connect(url).close()
    except psycopg.OperationalError:
        return False
    return True


def new_database(server_url: str, template: str | None = None) -> str:
    """The URL of a new database on the same server: empty, or a copy of another."""
    name = f"site_{secrets.token_hex(4)}"
    with psycopg.connect(server_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template or 'DEFAULT'}")
    return f"{server_url.rpartition('/')[0]}/{name}"


class Redis(_Server):
    def __init__(self, *options: str) -> None:
        super().__init__()
        self._options = options

    @property
    def url(self) -> str:
        return f"redis+socket://{self.folder}/socket"

    @property
    def client(self) -> redis.Redis:
        return redis.Redis(unix_socket_path=f"{self.folder}/socket")

    def start(self) -> None:
        options = ["--port", "0", "--unixsocket", f"{self.folder}/socket", "--save", ""]
        self._launch([_program("redis-server"), *options, *self._options])
        wait_for(self._answers, "Redis", every=0.02)

    def _answers(self) -> bool:
        try:
            return (self.folder / "socket").exists() and bool(self.client.ping())
        except redis.ConnectionError:
            return False
