"""Which wheels a person gets, and at which addresses.

An installer sends no token. So the address of a game that not everyone may have is signed for one
person, and works for as long as they may have the game.
"""

from dataclasses import dataclass
from datetime import timedelta

from django.contrib.auth.models import AnonymousUser
from django.core import signing
from django.urls import reverse

from arena import installed_games
from arena.accounts.models import User
from arena.competitions import access
from arena.kit import contents
from arena.kit.wheels import Wheel

_LIFE_OF_AN_ADDRESS = timedelta(days=14)


@dataclass(frozen=True)
class Kit:
    wheels: list[Wheel]
    addresses: list[str]
    rules: dict[str, int]
    """Each of its games, with the version of its rules."""


def kit_for(user: access.AnyUser, site: str) -> Kit:
    """`site` is the scheme and host."""
    own = _plug_ins_of(user)
    public = _wheels(_plug_ins_of(AnonymousUser()) if user.is_authenticated else own)
    addresses = [site + _path(each, None if each in public else user) for each in _wheels(own)]
    absent = installed_games.plug_ins().difference(*(each.games for each in own))
    installed = installed_games.by_name()
    rules = {name: game.rules for name, game in installed.items() if name not in absent}
    return Kit(_wheels(own), addresses, rules)


def find_wheel(filename: str, key: str = "") -> Wheel | None:
    wheels = _wheels(_plug_ins_of(_holder(key, filename)))
    return next((each for each in wheels if each.filename == filename), None)


def _plug_ins_of(user: access.AnyUser) -> list[contents.PlugIn]:
    allowed = access.downloadable_games(user)
    return [each for each in contents.plug_ins() if each.games <= allowed]


def _wheels(plug_ins: list[contents.PlugIn]) -> list[Wheel]:
    return [contents.commands(), *(each.wheel for each in plug_ins)]


def _path(wheel: Wheel, user: access.AnyUser | None) -> str:
    key = [_signer(wheel.filename).sign(str(user.pk))] if user else []
    return reverse("wheel", args=[*key, wheel.filename])


def _holder(key: str, filename: str) -> access.AnyUser:
    try:
        number = _signer(filename).unsign(key, _LIFE_OF_AN_ADDRESS)
    except signing.BadSignature:
        return AnonymousUser()
    return User.objects.filter(pk=number, is_active=True).first() or AnonymousUser()


def _signer(filename: str) -> signing.TimestampSigner:
    # No shell takes a dot for anything special.
    return signing.TimestampSigner(salt=f"kit {filename}", sep=".")
