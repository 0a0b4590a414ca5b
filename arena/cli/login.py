"""`arena login` and `arena logout`."""

import getpass
import sys
from typing import Annotated

import typer

from arena.cli import credentials
from arena.cli.client import Client
from arena.cli.output import REMOTE, BadInput, notice, say

_TOKEN_PAGE = "/accounts/#tokens"


def register(app: typer.Typer) -> None:
    app.command(rich_help_panel=REMOTE)(login)
    app.command(rich_help_panel=REMOTE)(logout)


def login(
    url: Annotated[str, typer.Argument(metavar="URL", help="The site's address.")],
    token: Annotated[
        str | None,
        typer.Option(metavar="KEY", help="Your API token. Without it, you are asked for it."),
    ] = None,
) -> None:
    """Remember a site and your API token for it.

    The token may also be piped in. A script can instead set ARENA_SITE and ARENA_TOKEN.
    """
    address = credentials.site_address(url)
    chosen = credentials.Login(address, credentials.clean_token(token or _ask(address)))
    with Client(chosen) as client:
        username = client.get("me/").get("username")
    if username is None:
        raise BadInput(f"{address} is not a Bot Arena site.")
    credentials.save(chosen)
    say(f"Logged in to {address} as {username}.")


def logout() -> None:
    """Forget the site and the token."""
    credentials.login_file().unlink(missing_ok=True)
    say("Logged out. The token stays valid until you revoke it on the site.")


def _ask(address: str) -> str:
    notice(f"Make a token at {address}{_TOKEN_PAGE} and paste it here.")
    if sys.stdin.isatty():
        return getpass.getpass("Token (not shown): ")
    return sys.stdin.buffer.readline(1000).decode("utf-8-sig", "replace")
