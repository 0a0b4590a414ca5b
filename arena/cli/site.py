"""The commands that run a site's parts. Each loads Django only when it runs."""

import os
import socket
import sys
from typing import Annotated

import typer

from arena.cli.output import HOSTING, say
from arena.errors import Refused
from arena.hosting import address, setup_django

Host = Annotated[str, typer.Option(help="Where to listen. 0.0.0.0 opens the site to the network.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")]
# Containers start in any order.
_PATIENCE_SECONDS = 20


def register(app: typer.Typer) -> None:
    for command in (up, web, worker, beat):
        app.command(rich_help_panel=HOSTING)(command)


def open_site(patience: float = 0, *, as_worker: bool = False) -> None:
    if sys.platform != "linux":
        raise Refused("A site needs Linux, whose kernel confines the bots.")
    setup_django()
    from arena.operations.schema import prepare

    prepare(patience=patience, as_worker=as_worker)


def _announce(listener: socket.socket) -> None:
    from django.conf import settings

    public = [f"{settings.ARENA_URL}/"] if settings.ARENA_URL else []
    own = address.urls(listener)
    if settings.SECURE_SSL_REDIRECT:
        # A browser that came straight here would be sent to https on a port without TLS.
        say(f"Bot Arena is at {public[0]}, through a proxy to {' or '.join(own)}")
    else:
        say(f"Bot Arena is at {' and '.join(public + own)}")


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
    _announce(listener)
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

    _announce(listener)
    sys.stdout.flush()
    run_web(listener)


def worker() -> None:
    """Run only a worker. It needs the database and the broker, and no shared disk."""
    open_site(_PATIENCE_SECONDS, as_worker=True)
    from django.conf import settings

    from arena.jobs.worker import run_worker, tested_sandbox_mode

    raise typer.Exit(run_worker(settings.ARENA_WORKERS, tested_sandbox_mode()))


def beat() -> None:
    """Run only the scheduler: ratings, matchmaking, rounds, lost matches and retention."""
    open_site(_PATIENCE_SECONDS)
    from arena.jobs.scheduler import run_scheduler

    run_scheduler()
