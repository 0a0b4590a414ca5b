"""`arena worker-role`. It loads Django only when it runs."""

import os
import secrets
from typing import Annotated
from urllib.parse import quote, urlsplit

import typer

from arena.cli.output import HOSTING, say
from arena.cli.site import open_site
from arena.errors import Refused


def register(app: typer.Typer) -> None:
    app.command("worker-role", rich_help_panel=HOSTING)(set_up)


def set_up(
    new_password: Annotated[
        bool, typer.Option("--new-password", help="Replace the password of a role that exists.")
    ] = False,
) -> None:
    """Give workers a PostgreSQL role that cannot read accounts, rosters or marks."""
    if not os.environ.get("DATABASE_URL", "").strip().startswith("postgres"):
        raise Refused("Only PostgreSQL has roles. Set DATABASE_URL as for the web server.")
    open_site()
    from django.conf import settings
    from django.db import ProgrammingError

    from arena.operations import schema, worker_role

    role, password = worker_role.name(), settings.ARENA_WORKER_PASSWORD
    if new_password and password:
        raise Refused("ARENA_WORKER_PASSWORD sets the password. Change it there.")
    with schema.exclusively():
        if new_password or not worker_role.exists():
            try:
                worker_role.set_password(password := secrets.token_hex(24))
            except ProgrammingError:
                verb = "ALTER" if worker_role.exists() else "CREATE"
                raise Refused(
                    "This database user may not manage roles. Have an administrator run "
                    f"`{verb} ROLE \"{role}\" LOGIN PASSWORD '…'`, then run `arena worker-role`."
                ) from None
        worker_role.keep_up()
    if why := worker_role.why_unsafe():
        raise Refused(why)
    kept = "" if password else " Its password is unchanged: --new-password makes another."
    say(f"The role {role} is ready.{kept} Start workers with:")
    say(f"DATABASE_URL={_url(role, password or 'PASSWORD')}")


def _url(role: str, password: str) -> str:
    """The site's own, with no trace of its user."""
    url = urlsplit(os.environ["DATABASE_URL"].strip())
    login = f"{quote(role, safe='')}:{quote(password, safe='')}"
    options = (each for each in url.query.split("&") if not each.startswith(("user=", "password=")))
    host = url.netloc.rpartition("@")[2]
    return url._replace(netloc=f"{login}@{host}", query="&".join(options)).geturl()
