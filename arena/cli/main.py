"""The entry point: finds the command, and turns foreseen errors into one line and status 2."""

import os
import sys
from importlib import import_module
from importlib.util import find_spec
from typing import Annotated

import typer

from arena.cli import own_version, shell
from arena.cli.output import BadInput, notice
from arena.environment import BadSetting
from arena.errors import Refused
from bots.submission import SubmissionError
from games import SetupError
from sandbox import SandboxError

# Each module has `register(app)`. A command loads only its own module, so that it starts quickly.
_MODULES = {
    "games": ["games"],
    "new": ["new"],
    "check": ["check"],
    "play": ["play"],
    "replay": ["replay"],
    "debug": ["debug"],
    "rate": ["rate"],
    "compare": ["compare"],
    "league": ["league"],
    "tune": ["tune"],
    "review": ["review"],
    "verify": ["verify"],
    "login": ["login", "logout"],
    "submit": ["submit"],
    "status": ["status"],
    "download": ["download"],
    "doctor": ["doctor"],
    "authoring": ["new-game", "add-game"],
}
_SITE_MODULES = {
    "site": ["up", "web", "worker", "beat"],
    "worker_role": ["worker-role"],
    "accounts": ["adduser", "promote"],
    "backup": ["backup", "restore"],
    "demo": ["demo"],
}
_FORESEEN = (BadInput, BadSetting, Refused, SandboxError, SetupError, SubmissionError)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"Bot Arena {own_version()}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Bot Arena: write bots, play them against each other, and host a ladder for them.

    Start with: arena new no-thanks
    """


def build_app(command: str | None = None) -> typer.Typer:
    """The application with the given command, or with all of them if that is not one."""
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode="markdown",
        context_settings={"help_option_names": ["-h", "--help"]},
        epilog="Exit status: 0 done, 1 the answer is no, 2 bad usage or unreadable input.",
    )
    app.callback()(_root)
    # The kit has no server, and away from Linux the project installs none.
    can_host = find_spec("arena.hosting") and find_spec("django")
    if not can_host and any(command in commands for commands in _SITE_MODULES.values()):
        raise BadInput(
            f"`arena {command}` is for hosting a site, and only the local commands are installed "
            "here. A site needs the whole of Bot Arena, on Linux."
        )
    modules = _MODULES | (_SITE_MODULES if can_host else {})
    needed = [module for module, commands in modules.items() if command in commands]
    for module in needed or modules:
        import_module(f"arena.cli.{module}").register(app)
    return app


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        app = build_app(arguments[0] if arguments else None)
        app(shell.expanded(app, arguments), prog_name="arena")
    except _FORESEEN as error:
        notice(f"arena: {error}")
        sys.exit(2)
    except OSError as error:
        where = f"{os.fsdecode(error.filename)}: " if isinstance(error.filename, str) else ""
        notice(f"arena: {where}{error.strerror or error}")
        sys.exit(2)
