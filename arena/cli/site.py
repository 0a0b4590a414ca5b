"""The commands that host a site. Each loads Django only when it runs."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from arena.cli.output import HOSTING, JsonFlag, print_json, say
from arena.errors import Refused
from arena.hosting import address, setup_django

__all__ = ["Host", "Port", "open_site", "register", "setup_django", "up"]

Host = Annotated[str, typer.Option(help="Where to listen. 0.0.0.0 opens the site to the network.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")]
_Organiser = Annotated[bool, typer.Option("--organiser", help="May run competitions.")]
_Operator = Annotated[
    bool, typer.Option("--operator", help="May also use the operator's page and Django's admin.")
]
# Containers start in any order.
_PATIENCE_SECONDS = 20


def register(app: typer.Typer) -> None:
    for command in (up, web, worker, beat, adduser, promote, backup, restore):
        app.command(rich_help_panel=HOSTING)(command)


def open_site(patience: float = 0) -> None:
    if sys.platform != "linux":
        raise Refused("A site needs Linux, whose kernel confines the bots.")
    setup_django()
    from arena.operations.schema import prepare

    prepare(patience=patience)


def up(host: Host = "127.0.0.1", port: Port = 8000) -> None:
    """Run the whole site: web server, worker and scheduler. Ctrl-C stops it."""
    listener = address.listen(host, port)
    open_site()
    from django.conf import settings
    from django.db import connections

    from arena.accounts.models import User
    from arena.hosting.supervisor import supervise
    from arena.hosting.web import run_web
    from arena.jobs.scheduler import run_scheduler
    from arena.jobs.worker import run_worker, tested_sandbox_mode

    mode = tested_sandbox_mode()
    urls = [f"{settings.ARENA_URL}/"] if settings.ARENA_URL else []
    say(f"Bot Arena is at {' and '.join(urls + address.urls(listener))}")
    say(f"Its data is in {settings.ARENA_DATA}. Ctrl-C stops it.")
    if not User.objects.filter(is_organiser=True).exists():
        command = os.environ.get("ARENA_COMMAND", "arena")
        say("To become the first organiser, run this in another terminal:")
        say(f"  {command} adduser NAME --organiser --operator")
    connections.close_all()
    supervise(
        {
            "web server": lambda: run_web(listener),
            "worker": lambda: run_worker(settings.ARENA_WORKERS, mode),
            "scheduler": run_scheduler,
        }
    )


def web(host: Host = "127.0.0.1", port: Port = 8000) -> None:
    """Run only the web server."""
    listener = address.listen(host, port)
    open_site(_PATIENCE_SECONDS)
    from arena.hosting.web import run_web

    say(f"Bot Arena is at {' and '.join(address.urls(listener))}")
    sys.stdout.flush()
    run_web(listener)


def worker() -> None:
    """Run only a worker. It needs the database and the broker, and no shared disk."""
    open_site(_PATIENCE_SECONDS)
    from django.conf import settings

    from arena.jobs.worker import run_worker, tested_sandbox_mode

    raise typer.Exit(run_worker(settings.ARENA_WORKERS, tested_sandbox_mode()))


def beat() -> None:
    """Run only the scheduler: ratings, matchmaking, rounds, lost matches and retention."""
    open_site(_PATIENCE_SECONDS)
    from arena.jobs.scheduler import run_scheduler

    run_scheduler()


def adduser(
    name: str, organiser: _Organiser = False, operator: _Operator = False, json: JsonFlag = False
) -> None:
    """Make an account, and show its password and an API token once."""
    open_site()
    from arena.accounts.tokens import create_token
    from arena.accounts.users import add_user

    user, password = add_user(name, organiser, operator=operator)
    _, token = create_token(user, "arena adduser")
    if json:
        print_json({"username": user.username, "password": password, "token": token})
    else:
        say(f"Username: {user.username}\nPassword: {password}\nAPI token: {token}")


def promote(name: str, operator: _Operator = False) -> None:
    """Make an existing account an organiser."""
    open_site()
    from arena.accounts.models import User

    rights = {"is_organiser": True} | ({"is_staff": True, "is_superuser": True} if operator else {})
    if not User.objects.filter(username__iexact=name, is_active=True).update(**rights):
        raise Refused(f"There is no account called {name}.")
    say(f"{name} is now an {'operator' if operator else 'organiser'}.")


def backup(file: Path) -> None:
    """Write everything that the site stores to one file. The site may keep running."""
    setup_django()
    from arena.operations.backup import back_up
    from arena.operations.schema import connect

    connect()
    say(f"Wrote {back_up(file).rows:,} rows to {file}. It holds secrets: keep it private.")


def restore(
    file: Path,
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace a site that has accounts, saving it aside.")
    ] = False,
) -> None:
    """Load a backup into a stopped site, on SQLite or PostgreSQL."""
    setup_django()
    from arena.operations import backup as backups
    from arena.operations.schema import connect

    connect()
    manifest, saved = backups.restore(file, replace=replace)
    say(f"Restored {manifest.rows:,} rows, as of {manifest.created_at:%Y-%m-%d %H:%M} UTC.")
    if saved:
        say(f"The site that was here is saved in {saved}.")
