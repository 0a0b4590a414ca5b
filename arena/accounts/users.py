"""Making accounts, and the rules for their names."""

import re
import secrets

from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from arena.accounts.models import User
from arena.errors import Refused

HOUSE = "house"
LONGEST_USERNAME = 30
DELETED_PREFIX = "deleted-"


def validate_username(name: str) -> None:
    """Names are ASCII, so that nobody passes for someone else, and fit in `owner/name@1`."""
    if len(name) > LONGEST_USERNAME or not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9._-]*", name):
        raise ValidationError(
            f"A username has up to {LONGEST_USERNAME} letters from A to Z, digits, dots, hyphens "
            "or underscores, and starts with a letter or digit."
        )
    if name.lower() == HOUSE or name.lower().startswith(DELETED_PREFIX):
        raise ValidationError("That username is reserved.")


USERNAME_VALIDATORS = [validate_username]


def add_user(name: str, organiser: bool = False, *, operator: bool = False) -> tuple[User, str]:
    """A new account and its generated password. An operator may also use Django's admin."""
    try:
        validate_username(name)
    except ValidationError as error:
        raise Refused(error.messages[0]) from None
    password = secrets.token_hex(10)
    user = User(
        username=name, is_organiser=organiser or operator, is_staff=operator, is_superuser=operator
    )
    user.set_password(password)
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:
        raise Refused(f"There is already an account called {name}.") from None
    return user, password


def promote_user(name: str, *, operator: bool = False) -> None:
    """Makes an account an organiser, or an operator too. It takes no right away."""
    rights = {"is_organiser": True} | ({"is_staff": True, "is_superuser": True} if operator else {})
    if not User.objects.filter(username__iexact=name, is_active=True).update(**rights):
        raise Refused(f"There is no account called {name}.")


def house_user() -> User:
    """The owner of the house bots. Nobody can sign in as it."""
    defaults = {"is_active": False, "password": lambda: make_password(None)}
    return User.objects.get_or_create(username=HOUSE, defaults=defaults)[0]
