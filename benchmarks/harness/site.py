"""A scratch site, driven from outside through its commands, as an operator would."""

import contextlib
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import httpx

from benchmarks.harness.processes import end_with_parent
from benchmarks.harness.servers import Postgres, Redis
from benchmarks.harness.waiting import wait_for

ARENA = [sys.executable, "-m", "arena.cli"]
# Every ladder takes its share of the workers. A plug-in still gets its own.
FEWER_LADDERS = "-four-in-a-row -reversi -goofspiel"


def without_site_settings(variables: Mapping[str, str]) -> dict[str, str]:
    """So that nothing here can reach a real site's database."""
    ours = ("ARENA_", "DATABASE_URL", "CELERY_", "DJANGO_")
    return {name: value for name, value in variables.items() if not name.startswith(ours)}


@dataclass(frozen=True)
class Account:
    username: str
    password: str
    token: str


class Site:
    def __init__(self, folder: Path, **settings: str) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.data = folder / "data"
        usual = {"ARENA_DATA": str(self.data), "ARENA_OPEN_LADDERS": FEWER_LADDERS}
        self.env = without_site_settings(os.environ) | usual | settings
        self.url = ""
        self._processes: list[subprocess.Popen[bytes]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def log(self) -> str:
        """All that the started commands have printed."""
        return (self.folder / "log").read_text(errors="replace")

    def run(self, *arguments: object, **settings: str) -> subprocess.CompletedProcess[str]:
        command = [*ARENA, *map(str, arguments)]
        return subprocess.run(command, env=self.env | settings, capture_output=True, text=True)

    def start(self, *arguments: str, **settings: str) -> subprocess.Popen[bytes]:
        with (self.folder / "log").open("ab") as log:
            process = subprocess.Popen(
                [*ARENA, *arguments],
                env=self.env | settings,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                process_group=0,
                preexec_fn=end_with_parent,
            )
        self._processes.append(process)
        return process

    def serve(self, command: str = "up", *arguments: str) -> subprocess.Popen[bytes]:
        """Starts `up` or `web` on a free port, and waits until it answers."""
        (self.folder / "log").touch()
        earlier = len(self.log)
        process = self.start(command, "--port", "0", *arguments)

        def announced() -> re.Match[str] | None:
            if process.poll() is not None:
                raise RuntimeError(f"arena {command} ended:\n{self.log}")
            return re.search(r"http://(127\.0\.0\.1|localhost):\d+(?=/)", self.log[earlier:])

        self.url = wait_for(announced, "the site's address")[0]
        with self.client() as client:
            wait_for(lambda: client.get(f"{self.url}/healthz").is_success, "the site to answer")
        return process

    def stop(self) -> None:
        running = [process for process in self._processes if process.poll() is None]
        for process in running:
            process.terminate()
        for process in running:
            try:
                process.wait(30)
            except subprocess.TimeoutExpired:
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()

    def add_user(self, name: str, organiser: bool = False, *flags: str) -> Account:
        done = self.run("adduser", name, "--json", *["--organiser"] * organiser, *flags)
        if done.returncode:
            raise RuntimeError(done.stderr)
        return Account(**json.loads(done.stdout))

    def client(self, token: str = "") -> httpx.Client:
        """Relative paths are under /api/v1/."""
        return httpx.Client(
            base_url=f"{self.url}/api/v1/",
            headers={"Authorization": f"Token {token}"} if token else {},
            timeout=60,
            trust_env=False,
        )


@dataclass(frozen=True)
class Stack:
    """A site, with the servers under it unless it is on the embedded default."""

    site: Site
    postgres: Postgres | None = None
    redis: Redis | None = None


@contextlib.contextmanager
def scratch_stack(production: bool, **settings: str) -> Iterator[Stack]:
    with contextlib.ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="arena-site-")))
        if not production:
            yield Stack(cleanup.enter_context(Site(folder, **settings)))
            return
        postgres = cleanup.enter_context(Postgres(durable=True))
        redis = cleanup.enter_context(Redis())
        settings |= {"DATABASE_URL": postgres.url, "CELERY_BROKER_URL": redis.url}
        yield Stack(cleanup.enter_context(Site(folder, **settings)), postgres, redis)
