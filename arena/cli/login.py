"""`arena login` and `arena logout`."""

from typing import Annotated

import typer

from arena.cli import credentials, destination, shell, updates
from arena.cli.client import Client, Declined
from arena.cli.credentials import Default, Login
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
    competition: Annotated[
        str | None,
        typer.Option(metavar="SLUG", help="Save this as the default for `check` and `submit`."),
    ] = None,
) -> None:
    """Remember a site and your API token for it.

    The token may also be piped in. A script can instead set ARENA_SITE and ARENA_TOKEN.
    """
    address = credentials.site_address(url)
    before = credentials.saved()
    before = before if before and before.url == address else None
    chosen = Login(address, credentials.clean_token(token or _ask(address, before)))
    with Client(chosen) as client:
        username = client.get("me/").get("username")
        if username is None:
            raise BadInput(f"{address} is not a Bot Arena site.")
        # The token is shown only once, so it is kept even if the competition is wrong.
        credentials.save(Login(address, chosen.token, default=before.default if before else None))
        say(f"Logged in to {address} as {username}.")
        if competition is not None:
            _save_default(client, chosen, competition)
            if before and before.default and before.default.competition != competition:
                former = before.default.competition
                say(f"To send a bot to {former} from now on, add --competition {former}.")
        elif before and before.default:
            try:
                _save_default(client, chosen, before.default.competition)
            except Declined:
                credentials.save(chosen)
        else:
            for each in destination.still_open(client):
                say(
                    f"You belong to {destination.in_words(each)}. To send your bots there, run:\n"
                    f"  arena login {address} --competition {each['slug']}"
                )
        updates.compare_with(client)


def logout() -> None:
    """Forget the site, the token and the default competition."""
    credentials.login_file().unlink(missing_ok=True)
    say("Logged out. The token stays valid until you revoke it on the site.")


def _save_default(client: Client, login: Login, slug: str) -> None:
    found = destination.competition(client, slug)
    credentials.save(Login(login.url, login.token, default=Default(slug, found["game"])))
    say(f"Your {found['game']} bots go to {destination.in_words(found)}.")


def _ask(address: str, before: Login | None) -> str:
    keep = ", or press Enter to keep the one that is saved" if before else ""
    notice(f"Make a token at {address}{_TOKEN_PAGE} and paste it here{keep}.")
    return shell.ask_secret("Token (not shown): ").strip() or (before.token if before else "")
