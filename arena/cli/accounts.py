"""`arena adduser` and `arena promote`. Each loads Django only when it runs."""

from typing import Annotated

import typer

from arena.cli.output import HOSTING, JsonFlag, print_json, say
from arena.cli.site import open_site

_Organiser = Annotated[bool, typer.Option("--organiser", help="May run competitions.")]
_Operator = Annotated[
    bool, typer.Option("--operator", help="May also use the operator's page and Django's admin.")
]


def register(app: typer.Typer) -> None:
    for command in (adduser, promote):
        app.command(rich_help_panel=HOSTING)(command)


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
    from arena.accounts.users import promote_user

    promote_user(name, operator=operator)
    say(f"{name} is now an {'operator' if operator else 'organiser'}.")
