"""Looking into a scratch site's database from the benchmark's own process."""

import argparse
import os

from arena.hosting import setup_django
from benchmarks.harness.site import Site


def stack_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "--production", action="store_true", help="PostgreSQL and Redis, not the embedded default"
    )
    return parser


def stack_name(production: bool) -> str:
    return "PostgreSQL and Redis" if production else "SQLite and the folder broker"


def attach(site: Site) -> None:
    """Loads Django for this site, and migrates. A process can do that for one site only."""
    os.environ.clear()
    os.environ.update(site.env)
    setup_django()
    from arena.operations.schema import prepare

    prepare()


def new_tokens(count: int, prefix: str = "student", organiser: bool = False) -> list[str]:
    """Makes accounts with no password, since hashing one takes longer than all the rest."""
    from arena.accounts.models import User
    from arena.accounts.tokens import create_token

    users = [User(username=f"{prefix}{n:04}", is_organiser=organiser) for n in range(count)]
    return [create_token(user, "benchmark")[1] for user in User.objects.bulk_create(users)]


def simple_bot(threshold: float, remark: object = "") -> bytes:
    """A No Thanks! bot. The remark makes its source differ from the others."""
    rule = f"'take' if view.card - view.pot <= {threshold} else 'pass'"
    return f"# {remark}\ndef act(view):\n    return {rule}\n".encode()
