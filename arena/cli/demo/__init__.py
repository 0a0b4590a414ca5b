"""`arena demo`: a scratch site on which a class's competition is really played."""

import os
import tempfile
from typing import Annotated

import typer

from arena.cli import site
from arena.cli.output import HOSTING, say
from arena.hosting import address

# A demo must never touch a real site's data, or claim its address.
_OF_A_REAL_SITE = ("DATABASE_URL", "CELERY_BROKER_URL", "ARENA_URL", "ARENA_PROXIES")


def register(app: typer.Typer) -> None:
    app.command(rich_help_panel=HOSTING)(demo)


def demo(
    host: site.Host = "127.0.0.1",
    port: site.Port = 8000,
    practice: Annotated[
        int, typer.Option(min=0, max=86_400, help="Seconds of practice ladder before the finals.")
    ] = 45,
) -> None:
    """Run a scratch site with a competition that is really played. Ctrl-C removes it all."""
    address.listen(host, port).close()
    for name in _OF_A_REAL_SITE:
        os.environ.pop(name, None)
    with tempfile.TemporaryDirectory(prefix="arena-demo-") as folder:
        os.environ["ARENA_DATA"] = folder
        site.open_site()
        from arena.cli.demo.filling import fill

        competition, passwords = fill(practice)
        say(f"{competition} is under Competitions. Its finals start in {practice} s. Sign in as:")
        for username, password in passwords.items():
            say(f"  {username}  {password}")
        site.up(host, port)
